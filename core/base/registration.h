#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace clscope {

/// A static object of this class makes a function known by its description's id, with no list to add it to.
/// See cmake/Descriptions.cmake.
template <class Function>
class Registration {
public:
    Registration(const auto& description, Function* function) noexcept
        : id_(description.id), function_(function), next_(std::exchange(latest(), this)) {}
    Registration(const Registration&) = delete;
    Registration& operator=(const Registration&) = delete;

    static Function& named(std::string_view id) {
        for (const Registration* each = latest(); each; each = each->next_) {
            if (each->id_ == id) return *each->function_;
        }
        throw std::out_of_range("Nothing is registered as " + std::string(id));
    }

private:
    static const Registration*& latest() noexcept {
        static const Registration* registration = nullptr;
        return registration;
    }

    std::string_view id_;
    Function* function_;
    const Registration* next_;
};

}  // namespace clscope
