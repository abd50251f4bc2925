/* The static C++ library refers to arc4random, and nothing else of ours needs glibc 2.36. With this
   one, the libraries also load on Ubuntu 22.04. It only seeds the revisions of a batch. */

#include <stdint.h>
#include <sys/random.h>

uint32_t arc4random(void) {
  uint32_t number = 0;
  return getentropy(&number, sizeof number) == 0 ? number : 0;
}
