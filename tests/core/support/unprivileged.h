#pragma once

#include <unistd.h>

namespace clscope::test {

/// Permissions do not bind root, so while this lives, root is the user "nobody".
class Unprivileged {
public:
    Unprivileged() : dropped_(::getuid() == 0 && ::setresuid(nobody, nobody, 0) == 0) {}
    Unprivileged(const Unprivileged&) = delete;
    Unprivileged& operator=(const Unprivileged&) = delete;
    ~Unprivileged() {
        if (dropped_ && ::setresuid(0, 0, 0) != 0) ::_exit(1);
    }

    /// False where there is no other user to be, as in some sandboxes, or that user cannot reach `folder`.
    static bool reaches(const char* folder) { return ::getuid() != 0 && ::access(folder, X_OK) == 0; }

private:
    static constexpr uid_t nobody = 65534;
    bool dropped_;
};

}  // namespace clscope::test
