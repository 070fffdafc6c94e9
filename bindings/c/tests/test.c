// Holds the C library to the corpus on stdin, and to its promises about bad input.
#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <segdist.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

// Enough copies of a query to fill more than one chunk of a batch.
#define COPIES 300

static const SegdistTolerance UNSET = {-1, -1, -1};
static int rows;

#define EXPECT(condition)                                                                                    \
    if (!(condition)) {                                                                                      \
        printf("line %d, after row %d: %s\n%s\n", __LINE__, rows, #condition, segdist_last_error());         \
        exit(1);                                                                                             \
    }
#define OK(...) EXPECT((__VA_ARGS__) == SEGDIST_STATUS_OK)
#define REFUSES(call, status, words)                                                                         \
    EXPECT((call) == SEGDIST_STATUS_##status && strstr(segdist_last_error(), words))

static double from_bits(int64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool has_bits(double value, int64_t bits) { return memcmp(&value, &bits, sizeof value) == 0; }

#define CHECK_ROW(name, Type, Float, convert)                                                                \
    static void check_##name(int dimensions, int region, int64_t expected, const int64_t *cells) {           \
        Type numbers[9], points[3 * COPIES];                                                                 \
        for (int i = 0; i < 3 * dimensions; i++) numbers[i] = (Type)convert(cells[i]);                       \
        for (int i = 0; i < dimensions * COPIES; i++) points[i] = numbers[i % dimensions];                   \
        const Type *p = numbers, *a = p + dimensions, *b = a + dimensions;                                   \
        Float distance, paired, batch[COPIES];                                                               \
        SegdistProjection projection;                                                                        \
        SegdistCertificate certificate;                                                                      \
        bool within, tests[COPIES];                                                                          \
                                                                                                             \
        OK(segdist_distance_##name(dimensions, p, a, b, &distance));                                         \
        OK(segdist_segment_distance_##name(dimensions, a, b, p, p, &paired));                                \
        OK(segdist_project_##name(dimensions, p, a, b, &projection));                                        \
        OK(segdist_certify_##name(dimensions, p, a, b, distance, UNSET, &certificate));                      \
        OK(segdist_distances_##name(dimensions, points, COPIES, a, 1, batch));                               \
        EXPECT(has_bits(distance, expected) && has_bits(paired, expected));                                  \
        EXPECT(has_bits(projection.distance, expected) && (int)projection.region == region);                 \
        EXPECT(certificate.verdict == SEGDIST_VERDICT_CORRECT && certificate.cause[0] == 0);                 \
        EXPECT(has_bits(batch[0], expected) && has_bits(batch[COPIES - 1], expected));                       \
                                                                                                             \
        const double *enclosure = certificate.enclosure;                                                     \
        OK(segdist_within_##name(dimensions, p, a, b, (Float)enclosure[1], &within));                        \
        OK(segdist_within_each_##name(dimensions, points, COPIES, a, 1, (Float)enclosure[0], tests));        \
        EXPECT(within &&tests[COPIES - 1] == (enclosure[0] == enclosure[1]));                                \
    }
CHECK_ROW(f32, float, float, from_bits)
CHECK_ROW(f64, double, double, from_bits)
CHECK_ROW(i64, int64_t, double, +)

static void check_corpus(void) {
    char type[4];
    int dimensions, region;
    int64_t expected, cells[9];
    while (scanf("%3s %d %d %" SCNd64, type, &dimensions, &region, &expected) == 4) {
        for (int i = 0; i < 3 * dimensions; i++) EXPECT(scanf("%" SCNd64, &cells[i]) == 1);
        if (!strcmp(type, "f32")) check_f32(dimensions, region, expected, cells);
        if (!strcmp(type, "f64")) check_f64(dimensions, region, expected, cells);
        if (!strcmp(type, "i64")) check_i64(dimensions, region, expected, cells);
        rows++;
    }
    EXPECT(rows == 2640);
}

static void check_fields(void) {
    const double p[] = {1, 2, 0}, ends[] = {0, 0, 4, 0, 0, 0, 0, 4};
    SegdistProjection projection;
    OK(segdist_project_f64(2, p, ends, ends + 2, &projection));
    EXPECT(projection.t == 0.25 && projection.closest[0] == 1 && projection.closest[2] == 0);

    double out[2];
    OK(segdist_distances_f64(2, p, 1, ends, 2, out));
    EXPECT(out[0] == 2 && out[1] == 1);

    SegdistCertificate certificate;
    OK(segdist_certify_f64(2, p, ends, ends + 2, 2.5, UNSET, &certificate));
    EXPECT(certificate.verdict == SEGDIST_VERDICT_WRONG && certificate.error_bound == 0.5);
    EXPECT(certificate.ulps == UINT64_C(1) << 50 && !strcmp(certificate.cause, "unexplained"));
    OK(segdist_certify_f64(2, p, ends, ends + 2, 2.5, (SegdistTolerance){-1, -1, 0.5}, &certificate));
    EXPECT(certificate.verdict == SEGDIST_VERDICT_CLOSE);
}

static void check_refusals(void) {
    const double good[] = {0, 0, 1, 1, 2, 2}, bad[] = {0, 0, 9, NAN, 9, 9};
    double out[3];
    bool tests[3];
    SegdistCertificate certificate;
    REFUSES(segdist_distance_f64(2, good, NULL, good, out), NULL_POINTER, "a is null");
    REFUSES(segdist_distance_f64(2, good, good, good, NULL), NULL_POINTER, "out is null");
    REFUSES(segdist_distance_f64(4, good, good, good, out), INVALID_ARGUMENT, "2 or 3, not 4");
    REFUSES(segdist_segment_distance_f64(2, good, good, bad + 2, good, out), NON_FINITE, "of c is NaN");
    REFUSES(segdist_within_f64(2, good, good, good, NAN, tests), INVALID_ARGUMENT, "radius");
    REFUSES(segdist_certify_f64(2, good, good, good, 0, (SegdistTolerance){-1, -2, -1}, &certificate),
            INVALID_ARGUMENT, "relative");
    REFUSES(segdist_distances_f64(2, good, 3, NULL, 1, out), NULL_POINTER, "segments is null");
    REFUSES(segdist_distances_f64(2, good, 3, good, 0, out), INVALID_ARGUMENT, "must be equal");
    REFUSES(segdist_distances_f64(2, good, SIZE_MAX, good, 1, out), INVALID_ARGUMENT,
            "no array is that long");
    OK(segdist_distances_f64(2, NULL, 0, good, 1, NULL));

    REFUSES(segdist_distances_f64(2, bad, 3, good, 1, out), NON_FINITE, "query 1: a coordinate of the point");
    EXPECT(out[0] == 0 && isnan(out[1]) && out[2] == sqrt(128));
    REFUSES(segdist_within_each_f64(2, bad, 3, good, 1, 1, tests), NON_FINITE, "query 1");
    EXPECT(tests[0] && tests[1] && !tests[2]);
}

static void check_levels(void) {
    const char *level = "S.#.E\n.....\n";
    const char *tiles = "{\"tiles\": true, \"start\": \"S\", \"goal\": \"E\", \"radius\": 0.5}";
    bool passed;
    char *report;
    OK(segdist_check_level(level, strlen(level), tiles, &passed, &report));
    EXPECT(passed && strstr(report, "\"widest_radius\":0.5"));
    segdist_free_report(report);
    OK(segdist_check_level(level, 6, tiles, &passed, &report));
    EXPECT(!passed && strstr(report, "\"rule\":\"unreachable\""));
    EXPECT(strstr(report, "\"barrier\":{\"distance\":1.0"));
    segdist_free_report(report);
    const char *connected = "{\"tiles\": true, \"connected\": true, \"weld\": 1e-9}";
    OK(segdist_check_level(level, 6, connected, &passed, &report));
    EXPECT(!passed && strstr(report, "\"area\":2.0") && strstr(report, "\"welded\":0"));
    segdist_free_report(report);

    passed = true;
    REFUSES(segdist_check_level("POINT (0", 8, "{}", &passed, &report), UNREADABLE, "line 1");
    EXPECT(!passed && !report);
    REFUSES(segdist_check_level(level, 6, "{}", &passed, &report), UNREADABLE, "pass \"tiles\": true");
    REFUSES(segdist_check_level(NULL, 0, "{}", &passed, &report), EMPTY, "empty");
    REFUSES(segdist_check_level(level, 6, "{\"radios\": 1}", &passed, &report), INVALID_ARGUMENT, "radios");
    REFUSES(segdist_check_level(level, 6, "\xff", &passed, &report), INVALID_ARGUMENT, "settings");
    REFUSES(segdist_check_level(level, 6, NULL, &passed, &report), NULL_POINTER, "settings is null");
    REFUSES(segdist_check_level(level, 6, tiles, &passed, NULL), NULL_POINTER, "report is null");
    segdist_free_report(NULL);
}

static void check_soundness(void) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (int i = 0; i < 4; i++) {
        fesetround(modes[i]);
        EXPECT(segdist_thread_is_sound() == (modes[i] == FE_TONEAREST));
    }
#ifdef __SSE2__
    // Flush to zero, denormals are zero, and neither.
    const unsigned usual = _mm_getcsr(), flags[] = {1u << 15, 1u << 6, 0};
    for (int i = 0; i < 3; i++) {
        _mm_setcsr(usual | flags[i]);
        EXPECT(segdist_thread_is_sound() == !flags[i]);
    }
#endif
}

int main(void) {
    check_corpus();
    check_fields();
    check_refusals();
    check_levels();
    check_soundness();
    printf("%d rows have the stored bits\n", rows);
}
