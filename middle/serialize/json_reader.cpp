// Reads the IR from JSON, trusting none of it. An error names its place by a JSON pointer, as in "/functions/0/body".
#define JSON_DIAGNOSTICS 1  // The library then puts that pointer in its exceptions.
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "middle/ir/edit.h"
#include "middle/ops/fail.h"
#include "middle/ops/primitive.h"
#include "middle/ops/verify.h"
#include "middle/serialize/json.h"
#include "middle/serialize/scanner.h"

namespace msc::ir {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse(const Json& node, const std::string& cause) {
  throw Json::other_error::create(0, cause, &node);
}

// The library would iterate over anything, and convert any number to any other.
const Json::array_t& items(const Json& node) {
  if (!node.is_array()) refuse(node, "expected an array");
  return node.get_ref<const Json::array_t&>();
}

std::int64_t integer(const Json& node) {
  if (!node.is_number_integer() || (node.is_number_unsigned() && node.get<std::int64_t>() < 0))
    refuse(node, "expected a 64-bit integer");
  return node.get<std::int64_t>();
}

int natural(const Json& node) {
  if (!std::in_range<int>(integer(node)) || integer(node) < 0) refuse(node, "the number is out of range");
  return node.get<int>();
}

const Type* read_type(const Json& node) {
  const auto text = node.get<std::string>();
  Scanner in(text);
  try {
    if (const Type* type = in.type(); in.at_end()) return type;
    in.expected("its end");
  } catch (const OpError& error) {
    refuse(node, fmt::format("'{:.80}' is not a type: {}", text, error.message));
  }
}

Tensor read_data(const Json& data, const Type* type) {
  try {
    return read_tensor(type, items(data).size(), [&](std::size_t i) {
      const Json& item = data[i];
      if (item.is_number_float()) return fmt::format("{:#}", item.get<double>());
      return item.is_string() ? item.get<std::string>() : item.is_structured() ? item.type_name() : item.dump();
    });
  } catch (const OpError& error) {
    refuse(data, error.message);
  }
}

using Locations = std::vector<const Location*>;

// The one whose position an object has under this key, if it has the key.
const Location* read_location(const Json& owner, const char* key, const Locations& locations) {
  if (!owner.contains(key)) return nullptr;
  if (std::cmp_greater_equal(natural(owner[key]), locations.size())) refuse(owner[key], "there is no such location");
  return locations[natural(owner[key])];
}

Attributes read_attributes(const Json& node, const Primitive& row) {
  Attributes attributes{.name = node.value("name", ""), .text = node.value("text", "")};
  if (node.contains("ints"))
    for (const Json& item : items(node["ints"])) attributes.ints.push_back(integer(item));
  if (row.signature.attribute == Signature::Attribute::DType) attributes.dtype = read_type(node.at("dtype"))->dtype;
  const std::string word = node.value("purpose", "none");
  const std::optional<Purpose> purpose = purpose_named(word);
  if (!purpose) refuse(node, fmt::format("there is no purpose '{:.80}'", word));
  attributes.purpose = *purpose;
  return attributes;
}

// Version 1 spelled a purpose as the name of an operation that has no other use for one.
void upgrade_from_version_1(Module& module) {
  using enum Opcode;
  for (Function& function : module.functions) {
    for (Op& op : function.ops) {
      if (op.attributes.name.empty()) continue;
      if (op.code == Cast) op.attributes.purpose = Purpose::Division;
      if (op.code == Slice || op.code == Update || op.code == AddAt) op.attributes.purpose = Purpose::Indexing;
      if (op.code == Push || op.code == Pop || op.code == Add) op.attributes.purpose = Purpose::TapeVariable;
      if (op.attributes.purpose != Purpose::None) op.attributes.name.clear();
    }
  }
}

class FunctionReader {
 public:
  FunctionReader(Function& function, const Locations& locations) : f_(function), locations_(locations) {}

  void read(const Json& node) {
    f_.name = node.at("name");
    f_.no_inline = node.value("no_inline", false);
    for (const Json& type : items(node.at("results"))) f_.result_types.push_back(read_type(type));
    for (const Json& constant : items(node.at("constants"))) {
      const Json& data = constant.at("data");
      const Type* type = read_type(constant.at("type"));
      define(constant, data.is_null() ? new_undef(f_, type) : new_constant(f_, read_data(data, type)));
    }
    f_.body = read_region(node.at("body"), 0);
  }

 private:
  ValueId define(const Json& node, ValueId value) {
    const std::int64_t id = integer(node.at("id"));
    if (!values_.emplace(id, value).second) refuse(node, fmt::format("value {} is defined twice", id));
    return value;
  }

  Values read_uses(const Json& list) {
    Values values;
    for (const Json& node : items(list)) {
      const auto found = values_.find(integer(node));
      if (found == values_.end()) refuse(node, fmt::format("value {} is not defined", integer(node)));
      values.push_back(found->second);
    }
    return values;
  }

  OpId read_op(const Json& node, int depth) {
    const std::string name = node.at("op");
    const Primitive* row = primitive_named(name);
    if (!row) refuse(node, fmt::format("there is no operation '{:.80}'", name));
    const OpId id = new_op(f_, row->code, read_uses(node.at("operands")), {});
    f_[id].attributes = read_attributes(node, *row);
    f_[id].location = read_location(node, "location", locations_);
    if (node.contains("regions"))
      for (const Json& region : items(node["regions"])) f_[id].regions.push_back(read_region(region, depth + 1));
    for (const Json& result : items(node.at("results")))
      define(result, add_result(f_, id, read_type(result.at("type"))));
    return id;
  }

  Region read_region(const Json& node, int depth) {
    if (depth > kDeepestRegion) fail("ValueError", "invalid IR: regions nest too deeply");
    Region region;
    for (const Json& argument : items(node.at("arguments")))
      region.arguments.push_back(define(argument, new_argument(f_, read_type(argument.at("type")))));
    for (const Json& op : items(node.at("ops"))) region.ops.push_back(read_op(op, depth));
    region.yields = read_uses(node.at("yields"));
    return region;
  }

  Function& f_;
  const Locations& locations_;
  std::unordered_map<std::int64_t, ValueId> values_;
};

StagedModule read_module(const Json& root) {
  if (const std::int64_t version = integer(root.at("version")); version < 1 || version > kJsonVersion)
    refuse(root, fmt::format("it has version {}, and this msc reads versions 1 to {}", version, kJsonVersion));
  StagedModule staged{.stage = root.at("stage")};
  Locations locations;
  for (const Json& node : items(root.at("locations"))) {
    locations.push_back(
        Location::intern({node.at("file"), node.at("function"), natural(node.at("line")), natural(node.at("column")),
                          natural(node.at("length")), read_location(node, "caller", locations)}));
  }
  for (const Json& node : items(root.at("functions")))
    FunctionReader(staged.module.functions.emplace_back(), locations).read(node);
  if (root["version"] == 1) upgrade_from_version_1(staged.module);
  verify(staged.module);
  return staged;
}

}  // namespace

StagedModule from_json(std::string_view text) {
  const char* form = "JSON";
  try {
    const Json root = Json::parse(text);
    form = "IR";
    return read_module(root);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();  // After a tag in brackets.
    fail("ValueError", "invalid {}: {:.1000}", form, what.substr(what.find("] ") + 2));
  }
}

}  // namespace msc::ir
