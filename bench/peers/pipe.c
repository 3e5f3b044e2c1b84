/* The bare pipe: two processes pass a request and a reply back and forth, and do nothing else. Prints round trips a second. */
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { TRIPS = 500000 };

int main(void) {
    int there[2], back[2];
    char bytes[32] = {0};
    struct timespec began, ended;
    if (pipe(there) || pipe(back)) return 1;
    if (fork() == 0) {
        close(there[1]);
        while (read(there[0], bytes, 13) > 0 && write(back[1], bytes, 21) > 0) {}
        return 0;
    }
    clock_gettime(CLOCK_MONOTONIC, &began);
    for (int trip = 0; trip < TRIPS; trip++) {
        if (write(there[1], bytes, 13) <= 0 || read(back[0], bytes, 21) <= 0) return 1;
    }
    clock_gettime(CLOCK_MONOTONIC, &ended);
    printf("rate %f\n", TRIPS / (ended.tv_sec - began.tv_sec + (ended.tv_nsec - began.tv_nsec) / 1e9));
    return 0;
}
