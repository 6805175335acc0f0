#pragma once

#include <QTest>

#include "core/base/text.h"

// Lets a failed assertion show our strings.

template <>
inline char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

template <>
inline char* QTest::toString(const clscope::Strings& texts) {
    return qstrdup(("[" + clscope::join(texts, " | ") + "]").c_str());
}

#define VERIFY_CONTAINS(text, part) QVERIFY2(clscope::contains(text, part), std::string(text).c_str())
