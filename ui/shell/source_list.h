#pragma once

#include <QListWidget>

#include "ui/bridge/source.h"

namespace clscope::ui {

/// The open reports, of which one is current. The first is this machine, and stays.
class SourceList : public QListWidget {
    Q_OBJECT

public:
    SourceList();

    [[nodiscard]] const Sources& all() const { return sources_; }
    [[nodiscard]] const std::shared_ptr<Source>& current() const;

    /// Its name is numbered where another has it.
    std::shared_ptr<Source> add(Source source);
    void choose(const std::shared_ptr<Source>& source);
    void remove(const std::shared_ptr<Source>& source);

signals:
    /// The user has moved to another.
    void moved();

private:
    Sources sources_;
    bool changing_ = false;
};

}  // namespace clscope::ui
