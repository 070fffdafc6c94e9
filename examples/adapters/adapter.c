/* cc examples/adapters/adapter.c -o adapter -lm && segdist audit -- ./adapter */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Replace this with your own function. */
static double distance(int dim, const double *p, const double *a, const double *b) {
    double along = 0, length_squared = 0, result = 0;
    for (int i = 0; i < dim; i++) {
        along += (p[i] - a[i]) * (b[i] - a[i]);
        length_squared += (b[i] - a[i]) * (b[i] - a[i]);
    }
    double t = length_squared == 0 ? 0 : fmin(fmax(along / length_squared, 0), 1);
    for (int i = 0; i < dim; i++) result = hypot(result, p[i] - (a[i] + t * (b[i] - a[i])));
    return result;
}

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        double n[13];
        int count = 0;
        for (char *at = line, *end; count < 13 && (n[count] = strtod(at, &end), end != at); at = end) count++;
        if (count != 6 && count != 9) {
            fprintf(stderr, "this adapter takes P A B in 2D or 3D, but got %d numbers\n", count);
            return 1;
        }
        int dim = count / 3;
        printf("%.17g\n", distance(dim, n, n + dim, n + 2 * dim));
    }
    return 0;
}
