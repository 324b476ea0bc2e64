// Tells a graph's conditional nodes which chain of library calls the control thread waits for. It is a module of its
// own, because only a graph may launch it and older drivers cannot load it.
extern "C" __device__ void cudaGraphSetConditional(unsigned long long handle, unsigned value);

namespace msc::cuda::device {

extern "C" __global__ void msc_main(const Steering* steering) {
  const Machine& m = *steering->machine;
  const int wanted = m.state == State::Library ? m.chain : -1;
  const u64* handles = reinterpret_cast<const u64*>(steering + 1);
  for (int chain = 0; chain < steering->chains; ++chain) cudaGraphSetConditional(handles[chain], chain == wanted);
  cudaGraphSetConditional(steering->loop, wanted >= 0);
}

}  // namespace msc::cuda::device
