#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <bit>

#include <CL/cl_icd.h>

#include "core/model/record.h"

// The layer runs inside the user's program. It only records, and whatever goes wrong with that, the
// program's call is made.

namespace clscope::layer {

using record::Call;
using record::Fact;
using record::Handle;
using record::Word;

/// The functions below the layer.
cl_icd_dispatch& next();

template <class T>
Word toWord(T value) {
    if constexpr (std::is_pointer_v<T>) {
        return std::bit_cast<std::uintptr_t>(value);
    } else {
        return static_cast<Word>(value);
    }
}

template <class T>
T fromWord(Word word) {
    if constexpr (std::is_pointer_v<T>) {
        return std::bit_cast<T>(static_cast<std::uintptr_t>(word));
    } else {
        return static_cast<T>(word);
    }
}

/// What an argument's type says about it.
enum class Role : std::uint8_t {
    Plain,
    Text,
    Sizes,
    Handles,  ///< As many as the argument before it says.
    NewEvent,
    Status,
};

using Arguments = std::array<Word, record::mostArguments>;

struct Function {
    Call call{};
    std::size_t count = 0;
    Word kinds = 0;
    std::array<Role, record::mostArguments> roles{};
    bool returnsStatus = false;
    Word (*invoke)(const Arguments&) = nullptr;

    /// `count` where there is none.
    [[nodiscard]] std::size_t last(Role role) const {
        for (std::size_t place = count; place-- > 0;) {
            if (roles[place] == role) return place;
        }
        return count;
    }
    [[nodiscard]] Handle result() const { return record::handleAt(kinds, record::resultPlace); }
};

/// One call. All of OpenCL's arguments are integers or pointers, so each fits a word.
struct Invocation {
    const Function& function;
    Arguments arguments;
    Word result = 0;
    cl_int status = CL_SUCCESS;

    template <class T>
    [[nodiscard]] T as(std::size_t place) const {
        return fromWord<T>(arguments[place]);
    }
    [[nodiscard]] bool is(auto... calls) const { return ((function.call == calls) || ...); }
    /// Passes it on, with these arguments in place of its own.
    void make(Arguments changed);
};

/// Records the call and makes it.
Word perform(const Function& function, const Arguments& arguments);

}  // namespace clscope::layer
