#include "frontend/objects/classes.h"

#include <array>

#include "frontend/objects/descriptors.h"
#include "frontend/objects/staging.h"

namespace msc::py {

struct Layout::Table {
  std::vector<Name> names;
  std::unordered_map<Name, int> slots;  // Of the names past the first few, which are scanned.
};

namespace {

constexpr std::size_t kScannedNames = 16;

struct CachedLookup {
  const Class* cls;
  Name name;
  Cell* cell;
  std::uint32_t version;
};

constexpr int kLookupCacheBits = 10;
std::array<CachedLookup, 1U << kLookupCacheBits> lookup_cache;

CachedLookup& cache_entry(const Class* cls, Name name) {
  const auto key = reinterpret_cast<std::uintptr_t>(cls) * 31 + reinterpret_cast<std::uintptr_t>(name);
  return lookup_cache[(key * 0x9e3779b97f4a7c15U) >> (64 - kLookupCacheBits)];
}

// The C3 merge of the bases' orders and of the bases themselves.
std::vector<Class*> linearize(const std::vector<Class*>& bases) {
  if (bases.size() == 1) return bases[0]->mro;
  std::vector<std::span<Class* const>> lists;
  lists.reserve(bases.size() + 1);
  for (const Class* base : bases) lists.emplace_back(base->mro);
  lists.emplace_back(bases);
  const auto can_go_first = [&](const auto& candidate) {
    return std::ranges::none_of(lists,
                                [&](const auto& list) { return std::ranges::count(list.subspan(1), candidate[0]); });
  };
  std::vector<Class*> order;
  while (true) {
    std::erase_if(lists, [](const auto& list) { return list.empty(); });
    if (lists.empty()) return order;
    const auto next = std::ranges::find_if(lists, can_go_first);
    if (next == lists.end()) break;
    order.push_back(next->front());
    for (auto& list : lists) list = list.subspan(list.front() == order.back() ? 1 : 0);
  }
  std::string names;
  for (const Class* base : bases) names += (names.empty() ? "" : ", ") + base->name->text();
  raise("TypeError", "Cannot create a consistent method resolution order (MRO) for bases {}", names);
}

}  // namespace

const Layout* Layout::empty() {
  static const Layout* const root = new Layout;
  return root;
}

int Layout::find(Name name) const {
  for (std::size_t slot = 0; slot < std::min(size_, kScannedNames); ++slot) {
    if (table_->names[slot] == name) return static_cast<int>(slot);
  }
  if (size_ <= kScannedNames) return -1;
  const auto found = table_->slots.find(name);
  return found != table_->slots.end() && static_cast<std::size_t>(found->second) < size_ ? found->second : -1;
}

const Layout* Layout::with(Name name) const {
  for (const auto& [added, layout] : extensions_) {
    if (added == name) return layout;
  }
  auto* next = new Layout;
  const auto append = [&](Name added) {
    if (next->size_ >= kScannedNames) next->table_->slots.emplace(added, static_cast<int>(next->size_));
    next->table_->names.push_back(added);
    ++next->size_;
  };
  if (table_ && extensions_.empty()) {
    next->table_ = table_;
    next->size_ = size_;
  } else {
    next->table_ = new Table;
    for (std::size_t slot = 0; slot < size_; ++slot) append(name_at(slot));
  }
  append(name);
  extensions_.emplace_back(name, next);
  return next;
}

Name Layout::name_at(std::size_t slot) const { return table_->names[slot]; }

Value Instance::get(Name name) const {
  did_read(name);
  const int slot = layout->find(name);
  return slot < 0 ? Value() : slots[static_cast<std::size_t>(slot)];
}

void Instance::set(Name name, Value value) {
  will_write();
  if (const int slot = layout->find(name); slot >= 0) {
    slots[static_cast<std::size_t>(slot)] = std::move(value);
  } else if (value.is_bound()) {
    if (slots.empty()) slots.reserve(4);
    layout = layout->with(name);
    slots.push_back(std::move(value));
  }
}

std::vector<std::pair<Name, Value>> Instance::all() const {
  did_read();
  std::vector<std::pair<Name, Value>> attributes;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (slots[slot].is_bound()) attributes.emplace_back(layout->name_at(slot), slots[slot]);
  }
  return attributes;
}

void Instance::save(Contents& contents) const {
  contents.layout = layout;
  contents.fields = slots;
}

void Instance::load(Contents& contents) {
  layout = static_cast<const Layout*>(contents.layout);
  slots = std::move(contents.fields);
}

Cell* Namespace::find(Name name) const {
  const auto found = index_.find(name);
  return found == index_.end() ? nullptr : found->second;
}

void Namespace::pass_choices(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names)
    if (auto* native = find(intern(name))->peek().as<Native>()) native->takes_choices = true;
}

Cell& Namespace::declare(Name name, Cell::Owner owner, bool in_library) {
  Cell*& cell = index_[name];
  if (!cell) {
    cell = ordered_.emplace_back(name, make<Cell>()).second.get();
    cell->owner = owner;
    cell->in_library = in_library;
    cell->born = cell->saved = 0;  // As if it had always been there, unbound.
  }
  return *cell;
}

Class::Class(Name name, bool in_library) : Object(Kind::Class, types.type), name(name), in_library(in_library) {}

Class* Class::create(Name name, std::vector<Class*> bases, bool in_library) {
  if (bases.empty() && types.object) bases = {types.object};
  std::vector<Class*> order = linearize(bases);
  auto* cls = new Class(name, in_library);
  cls->retain();
  order.insert(order.begin(), cls);
  cls->mro = std::move(order);
  for (Class* base : bases) base->subclasses.push_back(cls);
  cls->bases = std::move(bases);
  return cls;
}

Cell* Class::lookup_cell(Name name) const {
  CachedLookup& cached = cache_entry(this, name);
  if (cached.cls == this && cached.name == name && cached.version == version) [[likely]]
    return cached.cell;
  cached = {this, name, nullptr, version};
  for (const Class* ancestor : mro) {
    if (Cell* cell = ancestor->find(name); cell && cell->peek().is_bound()) return cached.cell = cell;
  }
  return nullptr;
}

Value Class::lookup(Name name) const {
  const Cell* cell = lookup_cell(name);
  return cell ? cell->get() : Value();
}

void Class::set(Name name, Value value) {
  const bool is_new = !find(name);
  Cell& cell = declare(name, Cell::Owner::Class, in_library);
  if (is_new) cell.born = cell.saved = born;
  if (cell.peek().is_bound() != value.is_bound()) ++version;
  cell.set(std::move(value));
}

bool Class::is_subclass_of(const Class* other) const { return std::ranges::find(mro, other) != mro.end(); }

void Class::method(std::string_view name, NativeFunction function) {
  Name key = intern(name);
  set(key, make<Native>(key, std::move(function), /*is_method=*/true));
}

void Class::class_method(std::string_view name, NativeFunction function) {
  Name key = intern(name);
  set(key, make<ClassMethod>(make<Native>(key, std::move(function))));
}

void Class::static_method(std::string_view name, NativeFunction function) {
  Name key = intern(name);
  set(key, make<Native>(key, std::move(function)));
}

void Class::getter(std::string_view name, Value (*get)(const Value&)) { set(intern(name), make<Property>(this, get)); }

}  // namespace msc::py
