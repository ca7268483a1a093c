/* Vectors, and arrays on the game's allocator. Nothing in the addon throws. */
#ifndef GR_DETOUR_SUPPORT_HPP
#define GR_DETOUR_SUPPORT_HPP

#include "level.h"

#include <algorithm>
#include <cmath>

namespace grue {

using Vec = grue_vec3;

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, float by) { return {a.x * by, a.y * by, a.z * by}; }
inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec a) { return std::sqrt(dot(a, a)); }
inline float distance(Vec a, Vec b) { return length(a - b); }
inline Vec flat(Vec a) { return {a.x, a.y, 0}; }
inline float flat_distance(Vec a, Vec b) { return length(flat(a - b)); }
inline Vec raised(Vec a, float by) { return {a.x, a.y, a.z + by}; }
inline float along(Vec a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

/* False for a NaN too. */
inline bool in_range(Vec a) {
    const float limit = 1e7F;
    return std::fabs(a.x) <= limit && std::fabs(a.y) <= limit && std::fabs(a.z) <= limit;
}

/* For plain data. Once it has failed to grow, `failed` stays set until it is cleared. */
template <typename T> class Array {
  public:
    explicit Array(const grue_allocator *allocator) : allocator_(allocator) {}
    ~Array() { grue_resize(allocator_, items_, 0); }
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;

    bool resize(int count) {
        if (count > capacity_) {
            int capacity = std::max(count, 2 * capacity_);
            void *items = grue_resize(allocator_, items_, sizeof(T) * size_t(capacity));
            failed_ |= !items;
            if (!items) return false;
            items_ = static_cast<T *>(items);
            capacity_ = capacity;
        }
        count_ = count;
        return true;
    }
    void add(const T &item) {
        if (resize(count_ + 1)) items_[count_ - 1] = item;
    }
    void clear() {
        count_ = 0;
        failed_ = false;
    }

    int count() const { return count_; }
    bool failed() const { return failed_; }
    T *begin() const { return items_; }
    T *end() const { return items_ + count_; }
    T &operator[](int index) const { return items_[index]; }

  private:
    const grue_allocator *allocator_;
    T *items_ = nullptr;
    int count_ = 0, capacity_ = 0;
    bool failed_ = false;
};

} // namespace grue

#endif
