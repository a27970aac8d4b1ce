// Each instantiation must reach its own kernel, whether Clang numbers them or the host file does.
// RUN: %check-run %s -fno-rtti
// RUN: %translate %s -o %t.dir
// RUN: %cxx -I%build-dir/include -fsyntax-only %t.dir/template-instances.host.cpp
#include "check.h"

template <class Term> int evaluate(Term term) {
  int result;
#pragma acc serial copyout(result)
  result = term();
  return result;
}

template <class T> void neverUsed(T x) {
#pragma acc serial copy(x)
  x.missing();
}

template <class T, int Extra> struct Sized {
  int get() const;
};

template <class U, int More> int Sized<U, More>::get() const {
  int result;
#pragma acc serial copyout(result)
  result = sizeof(U) + More;
  return result;
}
template struct Sized<char, 10>;

template <class Inner> struct Negated {
  Inner inner;
  int operator()() const { return -inner(); }
};

template <int Value> int throughLambda() {
  return evaluate([] { return Value; });
}

template <class... Types> int countTypes() {
  int result;
#pragma acc serial copyout(result)
  result = sizeof...(Types);
  return result;
}

class Owner {
  struct Hidden {
    int operator()() const { return 6; }
  };

public:
  static int run() { return evaluate(Hidden()); }
};

int main() {
  CHECK_EQ(evaluate([] { return 1; }) * 10 + evaluate([] { return 2; }), 12);
  struct Local {
    int operator()() const { return 3; }
  };
  CHECK_EQ(evaluate(Local()), 3);
  CHECK_EQ(evaluate(Negated<Local>()), -3);
  CHECK_EQ(throughLambda<4>() * 10 + throughLambda<5>(), 45);
  CHECK_EQ(Owner::run(), 6);
  CHECK_EQ((Sized<char, 10>().get()), 11);
  CHECK_EQ((Sized<double, 20>().get()), 28);
  CHECK_EQ((countTypes<>() * 10 + countTypes<int, Local>()), 2);

  auto generic = [](auto x) {
    int result;
#pragma acc serial copyout(result)
    result = sizeof x;
    return result;
  };
  CHECK_EQ(generic('a') * 10 + generic(1.0), 18);
}
