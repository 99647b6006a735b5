// nvcc preprocesses twice, so after `#define UNROLL #pragma unroll` the macro is a directive.
#pragma once

namespace clang {
class Preprocessor;
}

namespace culantro::driver {

/// From now on, such a macro is defined as the equivalent _Pragma.
void acceptPragmaMacros(clang::Preprocessor& preprocessor);

} // namespace culantro::driver
