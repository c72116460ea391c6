#pragma once

#include <cmath>
#include <cstdint>

#include "base/platform.h"

namespace sdfgrid {

/// Three components. Products and quotients of two vectors are taken component by component.
template <class T>
struct Vec3 {
    T x, y, z;

    SDF_SHARED T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    SDF_SHARED const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    template <class U>
    SDF_SHARED Vec3<U> as() const {
        return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
    }

    friend SDF_SHARED Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend SDF_SHARED Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend SDF_SHARED Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend SDF_SHARED Vec3 operator/(Vec3 a, Vec3 b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }
    friend SDF_SHARED Vec3 operator+(Vec3 a, T s) { return {a.x + s, a.y + s, a.z + s}; }
    friend SDF_SHARED Vec3 operator-(Vec3 a, T s) { return {a.x - s, a.y - s, a.z - s}; }
    friend SDF_SHARED Vec3 operator*(Vec3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
    friend SDF_SHARED Vec3 operator/(Vec3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
    friend SDF_SHARED bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
};

using Vec3d = Vec3<double>;
using Vec3f = Vec3<float>;
using Vec3i = Vec3<int32_t>;

template <class T>
SDF_SHARED T dot(Vec3<T> a, Vec3<T> b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
SDF_SHARED Vec3<T> cross(Vec3<T> a, Vec3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
SDF_SHARED T length(Vec3<T> a) {
    return std::sqrt(dot(a, a));
}

/// The lesser of each pair of components.
template <class T>
SDF_SHARED Vec3<T> lower(Vec3<T> a, Vec3<T> b) {
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}

/// The greater of each pair of components.
template <class T>
SDF_SHARED Vec3<T> upper(Vec3<T> a, Vec3<T> b) {
    return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}

template <class T>
SDF_SHARED T largest(Vec3<T> a) {
    const T xy = a.x > a.y ? a.x : a.y;
    return xy > a.z ? xy : a.z;
}

/// The first axis that has the largest component.
template <class T>
SDF_SHARED int longest_axis(Vec3<T> a) {
    return a.x == largest(a) ? 0 : a.y == largest(a) ? 1 : 2;
}

/// The product of the components. It has 64 bits because 1291^3 already overflows an int.
SDF_SHARED int64_t volume(Vec3i size) { return int64_t{size.x} * size.y * size.z; }

/// An axis-aligned box in space, both ends included.
struct Bounds {
    Vec3d min, max;
};

}  // namespace sdfgrid
