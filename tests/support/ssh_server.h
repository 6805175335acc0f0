#pragma once

#include "tests/support/machine.h"

namespace clscope::test {

/// A real sshd on loopback, whose logins have the drivers of one machine, and an `ssh` that knows only it.
/// That ssh has these hosts: "node"; "stranger", whose key it does not know; "locked", to which it offers
/// no key; and "down", where nothing listens.
class SshServer {
public:
    explicit SshServer(const Machine& remote);
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    static bool isInstalled();
    /// Empty once it listens.
    [[nodiscard]] const QString& error() const { return error_; }
    /// A PATH on which that ssh comes first.
    [[nodiscard]] QString clientPath() const;
    /// Puts clscope-cli into the logins' home folder, as scp would.
    void installCli() const;

private:
    QTemporaryDir folder_;
    int silentSocket_ = -1;
    QProcess daemon_;
    QString error_;
};

}  // namespace clscope::test
