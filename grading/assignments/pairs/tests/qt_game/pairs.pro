QT += widgets
CONFIG += c++17
SOURCES += main.cpp
