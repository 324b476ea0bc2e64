// Collective operations on tensors that stay on a device. A back end supplies them, and the library calls them.
#pragma once

#include <array>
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
  std::optional<Id> (*make_id)(bool is_root);  // Nothing if the device has no collectives. The root's id counts.
  // All ranks call it together. The group lasts until exit; it is null if they cannot form one.
  DeviceGroup* (*join)(const Id& id, int rank, int size);
};

}  // namespace msc::ir
