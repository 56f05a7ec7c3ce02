#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace eigenweave {

/// A borrowed callable. It is defined only for a function type, as in `FunctionRef<void(Index)>`.
template <class Signature>
class FunctionRef;

/// A borrowed callable, for parameters only. It takes a lambda to compiled code without allocating.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  /// Refers to `callable`, which must outlive every call.
  template <class Callable, class = std::enable_if_t<std::is_invocable_r_v<Result, const Callable&, Arguments...>>>
  FunctionRef(const Callable& callable)
      : callable_(std::addressof(callable)), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  /// Calls the borrowed callable.
  Result operator()(Arguments... arguments) const { return call_(callable_, std::forward<Arguments>(arguments)...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace eigenweave
