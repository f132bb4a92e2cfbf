// What Metal offers a shader, with what Blender 4.2, 4.5, 5.2 and 5.3 all add to it. What only some
// of them add is left out. Declarations are enough, as nothing is run.

typedef unsigned int uint;
#define thread

#define VECTORS(T, NAME) \
  typedef T NAME##2 __attribute__((ext_vector_type(2))); \
  typedef T NAME##3 __attribute__((ext_vector_type(3))); \
  typedef T NAME##4 __attribute__((ext_vector_type(4)));
VECTORS(float, vec)
VECTORS(int, ivec)
VECTORS(uint, uvec)
// Clang compares vectors into vectors of int, and has none of bool.
VECTORS(int, bvec)

template<class A, class B> constexpr bool same = __is_same(A, B);
template<bool, class T> struct only_if {};
template<class T> struct only_if<true, T> { typedef T type; };

// A vector is made from one scalar, from a vector of its own size, or from parts that fill it
// exactly, of which the vectors have its own base.
template<class T> struct Shape { typedef T base; static constexpr int size = __is_arithmetic(T) ? 1 : 99; };
template<class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
#define SHAPE(T, N) template<> struct Shape<Vector<T, N>> { typedef T base; static constexpr int size = N; };
#define SHAPES(T) SHAPE(T, 2) SHAPE(T, 3) SHAPE(T, 4)
SHAPES(float) SHAPES(int) SHAPES(uint)

template<class T, int N, class... Parts> constexpr bool fills =
    (sizeof...(Parts) == 1 && ((Shape<Parts>::size == 1 || Shape<Parts>::size == N) && ...)) ||
    ((Shape<Parts>::size + ... + 0) == N &&
     ((Shape<Parts>::size == 1 || same<typename Shape<Parts>::base, T>) && ...));
template<class T, int N, class... Parts>
typename only_if<fills<T, N, Parts...>, Vector<T, N>>::type vector_of(Parts...);

template<int C, int R> struct Matrix {
  Matrix() = default;
  Vector<float, R> &operator[](int);
  Vector<float, R> operator[](int) const;
  Matrix operator+(Matrix) const;
  Matrix operator-(Matrix) const;
  Matrix operator*(float) const;
  Vector<float, R> operator*(Vector<float, C>) const;
  template<int K> Matrix<K, R> operator*(Matrix<K, C>) const;
  friend Matrix operator*(float, Matrix) { return {}; }
  friend Vector<float, C> operator*(Vector<float, R>, Matrix) { return {}; }
  Vector<float, R> columns[C];
};
template<int C, int R> Matrix<R, C> transpose(Matrix<C, R>);
template<int N> Matrix<N, N> inverse(Matrix<N, N>);
template<int N> float determinant(Matrix<N, N>);
#define MATRICES(C) \
  typedef Matrix<C, C> mat##C; \
  typedef Matrix<C, 2> mat##C##x2; \
  typedef Matrix<C, 3> mat##C##x3; \
  typedef Matrix<C, 4> mat##C##x4;
MATRICES(2) MATRICES(3) MATRICES(4)

// Blender renames the constructors of matrices to functions of its own.
#define F4 float, float, float, float
mat2 make_mat2(float), make_mat2(vec2, vec2), make_mat2(F4), make_mat2(mat3), make_mat2(mat4);
mat3 make_mat3(float), make_mat3(vec3, vec3, vec3), make_mat3(F4, F4, float), make_mat3(mat2),
    make_mat3(mat4);
mat4 make_mat4(float), make_mat4(vec4, vec4, vec4, vec4), make_mat4(F4, F4, F4, F4),
    make_mat4(mat2), make_mat4(mat3);

// Metal has each function for half too, which makes a call with an int ambiguous.
#define FOR_VECTORS(F, NAME) F(NAME##2) F(NAME##3) F(NAME##4)
#define OF_FLOATS(T) \
  T sin(T), cos(T), tan(T), asin(T), acos(T), atan(T), sinh(T), cosh(T), tanh(T), asinh(T), \
      acosh(T), atanh(T), exp(T), log(T), exp2(T), log2(T), sqrt(T), inversesqrt(T), floor(T), \
      ceil(T), trunc(T), round(T), fract(T), sign(T), dFdx(T), dFdy(T), fwidth(T), pow(T, T), \
      step(T, T), mix(T, T, T), smoothstep(T, T, T), fma(T, T, T);
#define OF_NUMBERS(T) T abs(T), min(T, T), max(T, T), clamp(T, T, T);
#define OF_VECTORS(T) \
  float length(T), distance(T, T), dot(T, T); \
  T normalize(T), reflect(T, T), refract(T, T, float), faceforward(T, T, T), mod(T, T), \
      mod(T, float), mix(T, T, float); \
  T mix(T, T, Vector<int, Shape<T>::size>); \
  Vector<int, Shape<T>::size> isnan(T), isinf(T), floatBitsToInt(T); \
  Vector<uint, Shape<T>::size> floatBitsToUint(T); \
  T intBitsToFloat(Vector<int, Shape<T>::size>), uintBitsToFloat(Vector<uint, Shape<T>::size>);
#define OF_TRUTHS(T) bool any(T), all(T);
typedef double half;
OF_FLOATS(float) OF_FLOATS(half) FOR_VECTORS(OF_FLOATS, vec)
OF_NUMBERS(float) OF_NUMBERS(half) OF_NUMBERS(int) OF_NUMBERS(uint)
FOR_VECTORS(OF_NUMBERS, vec) FOR_VECTORS(OF_NUMBERS, ivec) FOR_VECTORS(OF_NUMBERS, uvec)
FOR_VECTORS(OF_VECTORS, vec) FOR_VECTORS(OF_TRUTHS, bvec)
template<class T> T atan(T, T);
vec3 cross(vec3, vec3);
float radians(float), degrees(float), distance(float, float), mod(float, float);
float intBitsToFloat(int), uintBitsToFloat(uint);
int floatBitsToInt(float);
uint floatBitsToUint(float);
bool isnan(float), isinf(float);
void discard_fragment();

struct sampler2D {};
vec4 texelFetch(sampler2D, ivec2, int);
ivec2 textureSize(sampler2D, int);

#define lessThan(a, b) ((a) < (b))
#define lessThanEqual(a, b) ((a) <= (b))
#define greaterThan(a, b) ((a) > (b))
#define greaterThanEqual(a, b) ((a) >= (b))
#define equal(a, b) ((a) == (b))
#define notEqual(a, b) ((a) != (b))
#define discard discard_fragment()
#define st xy

#define vec2(...) vector_of<float, 2>(__VA_ARGS__)
#define vec3(...) vector_of<float, 3>(__VA_ARGS__)
#define vec4(...) vector_of<float, 4>(__VA_ARGS__)
#define ivec2(...) vector_of<int, 2>(__VA_ARGS__)
#define ivec3(...) vector_of<int, 3>(__VA_ARGS__)
#define ivec4(...) vector_of<int, 4>(__VA_ARGS__)
#define uvec2(...) vector_of<uint, 2>(__VA_ARGS__)
#define uvec3(...) vector_of<uint, 3>(__VA_ARGS__)
#define uvec4(...) vector_of<uint, 4>(__VA_ARGS__)
#define bvec2(...) vector_of<int, 2>(__VA_ARGS__)
#define bvec3(...) vector_of<int, 3>(__VA_ARGS__)
#define bvec4(...) vector_of<int, 4>(__VA_ARGS__)

// Words that Metal keeps for itself, beyond those of C++.
#pragma GCC poison half kernel vertex fragment device constant threadgroup sampler
