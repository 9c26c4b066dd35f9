// Every choice leads to a menu that has not been seen before, and none to a duel.
#include <stdio.h>

int main(void) {
  for (unsigned room = 1, door = 0;; room = room * 31 + door) {
    for (unsigned key = 1; key < 4; ++key) {
      printf("%u) Door ", key);
      for (unsigned rest = room + key; rest > 0; rest /= 26) putchar('a' + (int)(rest % 26));
      putchar('\n');
    }
    if (scanf("%u", &door) != 1) return 0;
  }
}
