#pragma once

#include "tests/faults/driver/objects.h"

// The entries of the table that do more than pass a call on.

namespace clscope::faults {

/// Listing, and the properties of the platform and its devices.
void installAnswers(cl_icd_dispatch& table);
/// Allocating, building, launching and timing.
void installWork(cl_icd_dispatch& table);
/// Slows the entries that are already there.
void installDelays(cl_icd_dispatch& table);

/// Wraps the entries that are to be refused, or to print elsewhere.
void installInnocence(cl_icd_dispatch& table);

/// Where a clGet…Info call wants its answer.
struct Reply {
    std::size_t room;
    void* value;
    std::size_t* size;

    [[nodiscard]] cl_int bytes(const void* data, std::size_t count) const;
    [[nodiscard]] cl_int text(const char* string) const;

    template <class T>
    [[nodiscard]] cl_int with(const T& answer) const {
        return bytes(static_cast<const void*>(&answer), sizeof(T));
    }
};

}  // namespace clscope::faults
