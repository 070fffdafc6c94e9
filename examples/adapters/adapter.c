/* cc examples/adapters/adapter.c -o adapter -lm
 * segdist audit --type f32 --world 1e6 --max-abs 0.001 -- ./adapter */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Replace these with your own functions. */
typedef struct {
    float x, y, z;
} Vec3;

static Vec3 minus(Vec3 u, Vec3 v) { return (Vec3){u.x - v.x, u.y - v.y, u.z - v.z}; }
static Vec3 times(Vec3 u, float t) { return (Vec3){u.x * t, u.y * t, u.z * t}; }
static float dot(Vec3 u, Vec3 v) { return u.x * v.x + u.y * v.y + u.z * v.z; }
static Vec3 cross(Vec3 u, Vec3 v) {
    return (Vec3){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}
static float share(float part, float whole) { return part <= 0 ? 0 : part >= whole ? 1 : part / whole; }

static float point_to_segment(Vec3 p, Vec3 a, Vec3 b) {
    Vec3 ab = minus(b, a), ap = minus(p, a);
    Vec3 offset = minus(ap, times(ab, share(dot(ap, ab), dot(ab, ab))));
    return sqrtf(dot(offset, offset));
}

static float segment_to_segment(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    Vec3 ab = minus(b, a), cd = minus(d, c), ac = minus(c, a), normal = cross(ab, cd);
    Vec3 nearest = times(ab, share(dot(cross(ac, cd), normal), dot(normal, normal)));
    float from_ab = fminf(point_to_segment(a, c, d), point_to_segment(b, c, d));
    float from_cd = fminf(point_to_segment(c, a, b), point_to_segment(d, a, b));
    return fminf(point_to_segment(nearest, ac, minus(d, a)), fminf(from_ab, from_cd));
}

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin)) {
        double n[14];
        int count = 0;
        for (char *at = line, *end; count < 14 && (n[count] = strtod(at, &end), end != at); at = end) count++;
        if (count != 6 && count != 9 && count != 8 && count != 12) {
            fprintf(stderr, "this adapter takes P A B or A B C D in 2D or 3D, but got %d numbers\n", count);
            return 1;
        }
        int dim = count > 8 ? 3 : 2;
        Vec3 v[4];
        for (int i = 0; i < count / dim; i++)
            v[i] = (Vec3){n[i * dim], n[i * dim + 1], dim == 3 ? n[i * dim + 2] : 0};
        int is_pair = count == 4 * dim;
        printf("%.17g\n",
               is_pair ? segment_to_segment(v[0], v[1], v[2], v[3]) : point_to_segment(v[0], v[1], v[2]));
    }
    return 0;
}
