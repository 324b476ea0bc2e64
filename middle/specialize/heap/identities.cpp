#include "middle/specialize/heap/identities.h"

namespace msc::specialize {

Identities::Identities(Journal& journal) : journal_(journal), clock_(py::make<py::Cell>(Value::integer(0))) {}

Identity Identities::of(Object& array) {
  if (const auto found = known_.find(&array); found != known_.end()) return found->second.second;
  Identity identity{Value::integer(std::ssize(known_)), Value::integer(0)};
  if (journal_.is_host(array)) {
    hosts_.emplace_back(&array);
    identity[0] = Value::integer(-std::ssize(hosts_));
  }
  for (const auto& [epoch, clock] : trips_)
    if (epoch <= journal_.birth(array)) identity[1] = clock;
  set(array, identity);
  return identity;
}

void Identities::set(Object& copy, Identity identity) { known_[&copy] = {&copy, std::move(identity)}; }

Identities::Trip::Trip(Identities& identities, std::uint32_t epoch) : identities_(identities) {
  identities.clock_->set(py::binary(BinaryOp::Add, identities.clock_->get(), Value::integer(1)));
  identities.trips_.emplace_back(epoch, identities.clock_->get());
}

}  // namespace msc::specialize
