#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <functional>

#include "ui/models/look.h"

// The small widgets that pages are made of.

namespace clscope::ui {

/// The one type scale.
enum class Type : std::uint8_t { Body, Strong, Section, Title, Code };
QFont fontFor(Type type);

/// Sets a property that the style sheet selects by. Qt does not notice such a change by itself.
void setStyleProperty(QWidget* target, const char* name, const QVariant& value);

/// Always plain text, whatever it holds. It wraps, and can be selected.
QLabel* label(const present::Cell& cell, Type type = Type::Body);
QLabel* mutedLabel(std::string_view text);
/// One line that keeps its natural width.
QLabel* fixedLabel(const present::Cell& cell, Type type = Type::Body);
void setLabel(QLabel* target, const present::Cell& cell);
/// A device's dot and name.
QWidget* deviceTitle(const present::Column& device);

QPushButton* button(const QString& text, const std::function<void()>& onClick);
/// It is as wide as its layout makes it, however long its items.
QComboBox* choiceBox();

/// A layout without margins.
QBoxLayout* column(QWidget* owner, int spacing);
QBoxLayout* row(QWidget* owner, int spacing);
/// A bordered box. Its contents go into the returned layout; the box is its parentWidget().
QBoxLayout* panel();

/// Removes a layout's widgets. They are deleted later, since one of them may be handling a click.
void clear(QLayout* layout);

}  // namespace clscope::ui
