#pragma once
#include "gd32vf103.h"

void usart_start(void);
void usart_send(char letter);
