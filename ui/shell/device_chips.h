#pragma once

#include <QMenu>

#include "ui/widgets/parts.h"
#include "ui/workspace/workspace.h"

namespace clscope::ui {

/// A toggle for each device. One that is off is left out of every page, run and export. Those for which
/// there is no room are in a menu.
class DeviceChips : public QWidget {
public:
    explicit DeviceChips(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void follow();
    void addChip(std::size_t index);
    void fit();

    Workspace& workspace_;
    std::vector<present::Column> devices_;
    QBoxLayout* layout_;
    std::vector<QPushButton*> chips_;
    QPushButton* more_ = new QPushButton;
    QMenu* menu_ = new QMenu(this);
};

}  // namespace clscope::ui
