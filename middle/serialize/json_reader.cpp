// Reads the IR from JSON, trusting none of it. An error names its place by a path, as in "functions[0].body.ops[2]".
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "middle/ops/rows.h"
#include "middle/ops/verify.h"
#include "middle/serialize/json.h"
#include "middle/serialize/scanner.h"

namespace msc::ir {
namespace {

using Json = nlohmann::json;

// A JSON value that knows the way to itself.
class Node {
 public:
  explicit Node(const Json& json, const Node* parent = nullptr, const char* key = nullptr, std::size_t index = 0)
      : json_(json), parent_(parent), key_(key), index_(index) {}

  const Json& json() const { return json_; }
  bool has(const char* key) const { return json_.is_object() && json_.contains(key); }

  Node field(const char* key) const {
    if (!json_.is_object()) refuse("expected an object");
    if (!has(key)) refuse(fmt::format("\"{}\" is missing", key));
    return Node(json_[key], this, key);
  }

  void each(FunctionRef<void(const Node&)> visit) const {
    if (!json_.is_array()) refuse("expected an array");
    for (std::size_t i = 0; i < json_.size(); ++i) visit(Node(json_[i], this, nullptr, i));
  }

  std::int64_t integer() const {
    if (!json_.is_number_integer() || (json_.is_number_unsigned() && json_.get<std::int64_t>() < 0))
      refuse("expected a 64-bit integer");
    return json_.get<std::int64_t>();
  }

  int natural() const {
    if (!std::in_range<int>(integer()) || integer() < 0) refuse("the number is out of range");
    return static_cast<int>(integer());
  }

  const std::string& string() const {
    if (!json_.is_string()) refuse("expected a string");
    return json_.get_ref<const std::string&>();
  }

  bool boolean() const {
    if (!json_.is_boolean()) refuse("expected true or false");
    return json_.get<bool>();
  }

  [[noreturn]] void refuse(const std::string& cause) const {
    constexpr std::size_t kLongestPath = 200;
    std::string path;
    const Node* node = this;
    for (; node->parent_ && path.size() < kLongestPath; node = node->parent_)
      path.insert(0, node->key_ ? std::string(".") + node->key_ : fmt::format("[{}]", node->index_));
    if (path.empty()) fail("ValueError", "invalid IR: {}", cause);
    fail("ValueError", "invalid IR at {}: {}", node->parent_ ? "..." + path : path.substr(1), cause);
  }

 private:
  const Json& json_;
  const Node* parent_;
  const char* key_;
  std::size_t index_;
};

const Type* read_type(const Node& node) {
  Scanner in(node.string());
  try {
    if (const Type* type = in.type(); in.at_end()) return type;
    in.expected("its end");
  } catch (const OpError& error) {
    node.refuse(fmt::format("'{:.80}' is not a type: {}", node.string(), error.message));
  }
}

Tensor read_data(const Node& data, const Type* type) {
  if (!data.json().is_array()) data.refuse("expected an array");
  try {
    return read_tensor(type, data.json().size(), [&](std::size_t i) {
      const Json& item = data.json()[i];
      if (item.is_number_float()) return fmt::format("{:#}", item.get<double>());
      return item.is_string() ? item.get<std::string>() : item.is_structured() ? item.type_name() : item.dump();
    });
  } catch (const OpError& error) {
    data.refuse(error.message);
  }
}

using Locations = std::vector<const Location*>;

const Location* location_at(const Node& node, const Locations& locations) {
  if (std::cmp_greater_equal(node.natural(), locations.size())) node.refuse("there is no such location");
  return locations[node.natural()];
}

Locations read_locations(const Node& list) {
  Locations locations;
  list.each([&](const Node& node) {
    locations.push_back(
        Location::intern({node.field("file").string(), node.field("function").string(), node.field("line").natural(),
                          node.field("column").natural(), node.field("length").natural(),
                          node.has("caller") ? location_at(node.field("caller"), locations) : nullptr}));
  });
  return locations;
}

Attributes read_attributes(const Node& node, const Primitive& row) {
  Attributes attributes;
  if (node.has("ints")) node.field("ints").each([&](const Node& item) { attributes.ints.push_back(item.integer()); });
  if (node.has("name")) attributes.name = node.field("name").string();
  if (node.has("text")) attributes.text = node.field("text").string();
  if (row.signature.attribute == Signature::Attribute::DType) attributes.dtype = read_type(node.field("dtype"))->dtype;
  return attributes;
}

class FunctionReader {
 public:
  FunctionReader(Function& function, const Locations& locations) : function_(function), locations_(locations) {}

  void read(const Node& node) {
    function_.name = node.field("name").string();
    function_.no_inline = node.has("no_inline") && node.field("no_inline").boolean();
    node.field("results").each([&](const Node& type) { function_.result_types.push_back(read_type(type)); });
    node.field("constants").each([&](const Node& constant) {
      const Node data = constant.field("data");
      ValueInfo& value =
          function_[define(constant, data.json().is_null() ? ValueInfo::Kind::Undef : ValueInfo::Kind::Constant)];
      if (!data.json().is_null()) value.constant = read_data(data, value.type);
    });
    function_.body = read_region(node.field("body"), 0);
  }

 private:
  ValueId define(const Node& node, ValueInfo::Kind kind, OpId op = {}) {
    const auto value = static_cast<ValueId>(function_.values.size());
    const std::int64_t id = node.field("id").integer();
    if (!values_.emplace(id, value).second) node.refuse(fmt::format("value {} is defined twice", id));
    function_.values.push_back({kind, read_type(node.field("type")), op});
    return value;
  }

  Values read_uses(const Node& list) {
    Values values;
    list.each([&](const Node& node) {
      const auto found = values_.find(node.integer());
      if (found == values_.end()) node.refuse(fmt::format("value {} is not defined", node.integer()));
      values.push_back(found->second);
    });
    return values;
  }

  OpId read_op(const Node& node, int depth) {
    const Primitive* row = primitive_named(node.field("op").string());
    if (!row) node.refuse(fmt::format("there is no operation '{:.80}'", node.field("op").string()));
    const auto id = static_cast<OpId>(function_.ops.size());
    Op& op = function_.ops.emplace_back(Op{row->code, read_uses(node.field("operands"))});
    op.attributes = read_attributes(node, *row);
    if (node.has("location")) op.location = location_at(node.field("location"), locations_);
    if (node.has("regions"))
      node.field("regions").each([&](const Node& region) { op.regions.push_back(read_region(region, depth + 1)); });
    node.field("results").each(
        [&](const Node& result) { op.results.push_back(define(result, ValueInfo::Kind::Result, id)); });
    return id;
  }

  Region read_region(const Node& node, int depth) {
    if (depth > kDeepestRegion) node.refuse("regions nest too deeply");
    Region region;
    node.field("arguments").each([&](const Node& item) {
      region.arguments.push_back(define(item, ValueInfo::Kind::Argument));
    });
    node.field("ops").each([&](const Node& op) { region.ops.push_back(read_op(op, depth)); });
    region.yields = read_uses(node.field("yields"));
    return region;
  }

  Function& function_;
  const Locations& locations_;
  std::unordered_map<std::int64_t, ValueId> values_;
};

Json parse(std::string_view text) {
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();  // After a tag in brackets.
    fail("ValueError", "invalid JSON: {:.300}", what.substr(what.find("] ") + 2));
  }
}

}  // namespace

StagedModule from_json(std::string_view text) {
  const Json json = parse(text);
  const Node root(json);
  if (const std::int64_t version = root.field("version").integer(); version < 1 || version > kJsonVersion)
    root.refuse(fmt::format("it has version {}, and this msc reads versions 1 to {}", version, kJsonVersion));
  StagedModule staged{.stage = root.field("stage").string()};
  const Node functions = root.field("functions");
  const Locations locations = read_locations(root.field("locations"));
  functions.each(
      [&](const Node& node) { FunctionReader(staged.module.functions.emplace_back(), locations).read(node); });
  verify(staged.module);
  return staged;
}

}  // namespace msc::ir
