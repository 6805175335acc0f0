#pragma once

// References, for an argument that a double can hold. MinGW's own functions reduce their argument with 66
// bits of pi, which makes a right driver look wrong.

namespace clscope::checks {

long double referenceSine(long double x);
long double referenceCosine(long double x);

}  // namespace clscope::checks
