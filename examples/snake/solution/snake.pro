QT += widgets
CONFIG += c++17
SOURCES = window.cpp snake.c
