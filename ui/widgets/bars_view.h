#pragma once

#include <QWidget>

#include "core/present/document.h"

namespace clscope::ui {

/// One benchmark across the devices: a name, a bar with its spread and limit, and the figure.
class BarsView : public QWidget {
public:
    explicit BarsView(std::vector<present::Bar> bars);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;

private:
    [[nodiscard]] int rowHeight() const;

    std::vector<present::Bar> bars_;
};

}  // namespace clscope::ui
