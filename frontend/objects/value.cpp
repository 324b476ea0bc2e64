#include "frontend/objects/value.h"

#include "frontend/objects/staging.h"

namespace msc::py {

Object::Object(Kind kind, Class* cls) : kind_(kind), cls_(cls) {}

Object::~Object() {
  if (attributes_) attributes_->release();
}

Instance* Object::attributes() { return Instance::has_kind(kind_) ? static_cast<Instance*>(this) : attributes_; }

Instance& Object::writable_attributes() {
  if (Instance* existing = attributes()) return *existing;
  will_write();
  attributes_ = new Instance(types.object);
  attributes_->retain();
  return *attributes_;
}

Contents Object::contents() const {
  Contents contents{.cls = cls_, .attributes = attributes_};
  save(contents);
  return contents;
}

void Object::restore(Contents contents) {
  auto* attributes = contents.attributes.as<Instance>();
  if (!attributes && contents.attributes.is_bound()) escape("an object's attributes depend on a run-time condition");
  if (attributes) attributes->retain();
  if (Instance* old = std::exchange(attributes_, attributes)) old->release();
  cls_ = contents.cls;
  load(contents);
}

void Object::journal() {
  if (staging) staging->will_write(*this);
}

void Object::guard(Name attribute) const {
  if (staging) staging->did_read(const_cast<Object&>(*this), attribute);
}

}  // namespace msc::py
