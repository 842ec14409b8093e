// Types and functions for the simple steps of a generated formula, in the core and on a GPU. The
// file that includes this must define XOPS_STEP, and declare the functions of <math.h>.

using Bool = bool;
using Int8 = signed char;
using Int16 = short;
using Int32 = int;
using Int64 = long long;
using Uint8 = unsigned char;
using Uint16 = unsigned short;
using Uint32 = unsigned;
using Uint64 = unsigned long long;
using Float32 = float;
using Float64 = double;

XOPS_STEP double abs_of(double x) { return ::fabs(x); }
XOPS_STEP float abs_of(float x) { return ::fabsf(x); }
XOPS_STEP double copysign_of(double x, double y) { return ::copysign(x, y); }
XOPS_STEP float copysign_of(float x, float y) { return ::copysignf(x, y); }
XOPS_STEP double sqrt_of(double x) { return ::sqrt(x); }
XOPS_STEP float sqrt_of(float x) { return ::sqrtf(x); }
XOPS_STEP double floor_of(double x) { return ::floor(x); }
XOPS_STEP double round_of(double x) { return ::nearbyint(x); }
XOPS_STEP double trunc_of(double x) { return ::trunc(x); }

// C++ leaves it undefined to make an integer of a float that is out of range.
XOPS_STEP double whole(double x) { return ::fabs(x) < 2147483647.0 ? x : 0.0; }
