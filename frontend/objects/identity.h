// The address of an object, as a value that a program can keep. Compiled code is reused for any object of the same
// form, so the specializer must hear when a result may depend on which object it was.
#pragma once

#include "frontend/objects/classes.h"

namespace msc::py {

// The attribute that Staging::did_read is given for such a read.
inline Name address_attribute() { return "<address>"_name; }

// For id() and the default repr().
std::int64_t address_of(Object& object);

// The default __hash__. A dict or set that asks for it learns only which keys are one object.
Value address_hash(Object& object);

// hash(), whose result the program sees.
std::size_t observed_hash(const Value& value);

}  // namespace msc::py
