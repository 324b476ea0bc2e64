// Collective operations on tensors that stay on a device. A back end supplies them, and the library calls them.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>

#include "middle/tensor/tensor.h"

namespace msc::ir {

// One rank's part in a group. Each operation gives a tensor of `shape`, and throws OpError if it fails.
class DeviceGroup {
 public:
  virtual ~DeviceGroup() = default;

  // `fold` is "sum", "prod", "max" or "min".
  virtual Tensor reduce(const Tensor& input, std::string_view fold, bool scatters, Shape shape) = 0;
  virtual Tensor gather(const Tensor& input, Shape shape) = 0;
  virtual Tensor broadcast(const Tensor& input, int root) = 0;
};

struct DeviceCollectives {
  using Id = std::array<char, 128>;

  bool (*holds)(const Tensor& tensor);
  // Gives nothing if the device has no collectives. Only the root's id is used.
  std::function<std::optional<Id>(bool is_root)> make_id;
  // All ranks call it together. The group lasts until exit; it is null if they cannot form one.
  std::function<DeviceGroup*(const Id& id, int rank, int size)> join;
};

}  // namespace msc::ir
