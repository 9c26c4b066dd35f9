// Only the linter reads this, before the files here. The headers of Cap'n Proto 0.9 compare this
// way round, which newer Clang no longer makes from the other way.
#pragma once

namespace kj {
class StringPtr;
bool operator==(const char*, const StringPtr&);
bool operator!=(const char*, const StringPtr&);
}  // namespace kj
