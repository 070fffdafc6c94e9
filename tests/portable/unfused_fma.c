/* Stands in for a platform whose fma is inexact. Linked first, it hides the real one. */

double fma(double x, double y, double z) {
    volatile double product = x * y;
    return product + z;
}

float fmaf(float x, float y, float z) {
    volatile float product = x * y;
    return product + z;
}
