/* cc examples/adapters/adapter.c -o adapter -lm && segdist audit -- ./adapter */
#include <math.h>
#include <stdio.h>

/* Replace this with your own function. */
static double distance(double px, double py, double ax, double ay, double bx, double by) {
    double dx = bx - ax, dy = by - ay;
    double t = fmin(fmax(((px - ax) * dx + (py - ay) * dy) / (dx * dx + dy * dy), 0), 1);
    return hypot(px - (ax + t * dx), py - (ay + t * dy));
}

int main(void) {
    double px, py, ax, ay, bx, by;
    while (scanf("%lf %lf %lf %lf %lf %lf", &px, &py, &ax, &ay, &bx, &by) == 6)
        printf("%.17g\n", distance(px, py, ax, ay, bx, by));
    return 0;
}
