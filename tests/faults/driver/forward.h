#pragma once

#include <tuple>
#include <type_traits>
#include <vector>

#include "tests/faults/driver/objects.h"

// Passes any call on to PoCL, with our objects changed for its own and back.

namespace clscope::faults {

template <class T, class... Others>
concept OneOf = (std::is_same_v<T, Others> || ...);

template <class T>
concept Handle = OneOf<T, cl_platform_id, cl_device_id, cl_context, cl_command_queue, cl_mem, cl_sampler,
                       cl_program, cl_kernel, cl_event>;

/// Sees one call's arguments in order. In OpenCL, a list always comes straight after its length.
class Translator {
public:
    template <class T>
    T in(T argument) {
        if constexpr (std::is_same_v<T, cl_uint>) length_ = argument;
        if constexpr (std::is_same_v<T, cl_event*>) event_ = argument;
        if constexpr (Handle<T>) return unwrap(argument);
        if constexpr (std::is_same_v<T, const cl_event*>) return unwrapAll(argument, events_);
        if constexpr (std::is_same_v<T, const cl_device_id*>) return unwrapAll(argument, devices_);
        return argument;
    }

    template <class T>
    T out(T result) {
        if constexpr (std::is_same_v<T, cl_int>) {
            if (result != CL_SUCCESS) return result;
        }
        if (event_) *event_ = wrap(*event_);
        if constexpr (Handle<T>) return wrap(result);
        return result;
    }

private:
    template <class T>
    const T* unwrapAll(const T* list, std::vector<T>& real) const {
        if (!list) return nullptr;
        for (T each : std::span(list, length_)) real.push_back(unwrap(each));
        return real.data();
    }

    cl_uint length_ = 0;
    cl_event* event_ = nullptr;
    std::vector<cl_event> events_;
    std::vector<cl_device_id> devices_;
};

template <auto Entry, class = decltype(Entry)>
struct Forward;

template <auto Entry, class Result, class... Arguments>
struct Forward<Entry, Result (*cl_icd_dispatch::*)(Arguments...)> {
    static Result call(Arguments... arguments) {
        Translator translator;
        // Braces, unlike a call's parentheses, evaluate from left to right.
        const std::tuple<Arguments...> real{translator.in(arguments)...};
        if constexpr (std::is_void_v<Result>) {
            std::apply(pocl().*Entry, real);
        } else {
            return translator.out(std::apply(pocl().*Entry, real));
        }
    }
};

/// PoCL's function, for our objects.
template <auto Entry>
constexpr auto forwarded = &Forward<Entry>::call;

}  // namespace clscope::faults
