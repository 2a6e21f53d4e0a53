/* The primitives: functions of the core, rewritten to read 16 bytes at a time with SSE2 or NEON.
 *
 * `spans__find_byte` stands in for `find_byte` in `spans.py`, which is its definition and says what
 * it does. Other processors and compilers use the Python. tests/core/base/test_primitives.py holds
 * the two equal. Whatever the arguments, nothing here reads or writes outside an object.
 */

#define PRIMITIVE static inline __attribute__((always_inline))
#define HELPER static inline __attribute__((always_inline))
#define LARGE_PRIMITIVE static __attribute__((noinline))
#define RARE static __attribute__((noinline))

/* Vectors. A comparison gives flags: 0xFF in each byte that passes. */

typedef uint8_t Vector __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

#ifdef __SSE2__
#include <emmintrin.h>
#define BITS_PER_FLAG 1
#define ONE_BIT_A_FLAG 0xFFFF
#define BITS(flags) ((uint64_t)(unsigned)_mm_movemask_epi8((__m128i)(flags)))
#else
#include <arm_neon.h>
#define BITS_PER_FLAG 4
#define ONE_BIT_A_FLAG 0x1111111111111111
#define BITS(flags) vget_lane_u64((uint64x1_t)vshrn_n_u16((uint16x8_t)(flags), 4), 0)
#endif

#define FIRST_FLAG(bits) (__builtin_ctzll(bits) / BITS_PER_FLAG)
#define BETWEEN(v, low, high) ((Vector)((v) - (low)) <= (high) - (low))
#define IS_SPACE(v) (((v) == ' ') | BETWEEN(v, '\t', '\n') | BETWEEN(v, '\f', '\r'))
#define BYTES(data) ((const uint8_t *)((PyBytesObject *)(data))->ob_sval)
#define SIZE(data) (((PyVarObject *)(data))->ob_size)

static const uint8_t ONES_THEN_ZEROS[32] = {[0 ... 15] = 0xFF};

/* Shifts the 16 bytes at the nearer edge, if the data has so many. */
RARE Vector load_near_edge(PyObject *data, int64_t at) {
    unsigned __int128 bytes = 0;
    int64_t size = SIZE(data), from = at < 0 || size < 16 ? 0 : size - 16, shift = at - from;
    if (shift <= -16 || shift >= 16) return (Vector){0};
    if (likely(size >= 16)) memcpy(&bytes, BYTES(data) + from, 16);
    else memcpy(&bytes, BYTES(data), size);
    return (Vector)(shift < 0 ? bytes << -8 * shift : bytes >> 8 * shift);
}

HELPER Vector load_unchecked(const uint8_t *bytes) {
    Vector v;
    memcpy(&v, bytes, 16);
    return v;
}

/* The 16 bytes from `at`, with zeros for those outside the data. */
HELPER Vector load(PyObject *data, int64_t at) {
    if (unlikely(at < 0 || at + 16 > SIZE(data))) return load_near_edge(data, at);
    return load_unchecked(BYTES(data) + at);
}

HELPER Vector first_bytes(Vector v, int64_t count) {
    return v & load_unchecked(ONES_THEN_ZEROS + 16 - (count < 16 ? count : 16));
}

HELPER Vector lower_case(Vector v) { return v | ((Vector)BETWEEN(v, 'A', 'Z') & 0x20); }

HELPER uint8_t lower(uint8_t byte) { return byte | ((uint8_t)(byte - 'A') < 26) << 5; }

HELPER int is_space(uint8_t byte) { return byte <= ' ' && (0x100003600 >> byte & 1); }

/* Narrows a span to the data. */
#define CLAMP(data, at, end) \
    if (unlikely(end > SIZE(data))) end = SIZE(data); \
    if (unlikely(at < 0)) at = 0

/* Returns the index of the first byte that `flags` marks in the vector `v`, or `end`. */
#define FIND(data, at, end, flags) \
    CLAMP(data, at, end); \
    for (; at < end; at += 16) { \
        Vector v = load(data, at); \
        uint64_t bits = BITS(flags); \
        if (bits) return at + FIRST_FLAG(bits) < end ? at + FIRST_FLAG(bits) : end; \
    } \
    return end

/* spans.py */

PRIMITIVE int64_t spans__find_byte(PyObject *data, int64_t byte, int64_t at, int64_t end) {
    CLAMP(data, at, end);
    if (likely(at + 64 <= SIZE(data))) { /* the library's search repays its call only from afar */
        for (int part = 0; part < BITS_PER_FLAG; part++) {
            uint64_t bits = 0;
            for (int i = 0; i < 4 / BITS_PER_FLAG; i++)
                bits |= BITS(load_unchecked(BYTES(data) + at + 16 * i) == (uint8_t)byte) << 16 * i;
            if (likely(bits)) return at + FIRST_FLAG(bits) < end ? at + FIRST_FLAG(bits) : end;
            at += 64 / BITS_PER_FLAG;
        }
    }
    const uint8_t *found = at < end ? memchr(BYTES(data) + at, byte, end - at) : NULL;
    return found ? found - BYTES(data) : end;
}

PRIMITIVE int64_t spans__find_either(
    PyObject *data, int64_t one, int64_t other, int64_t at, int64_t end
) {
    FIND(data, at, end, (v == (uint8_t)one) | (v == (uint8_t)other));
}

LARGE_PRIMITIVE int64_t spans__find_text(
    PyObject *data, PyObject *text, int64_t at, int64_t end, char ignores_case
) {
    CLAMP(data, at, end);
    int64_t size = SIZE(text);
    if (unlikely(size == 0)) return at < end ? at : end;
    uint8_t loose = ignores_case ? 0x20 : 0;
    uint8_t first = BYTES(text)[0] | loose, last = BYTES(text)[size - 1] | loose;
    for (; at + size <= end; at += 16) {
        Vector ends = (Vector)((load(data, at + size - 1) | loose) == last);
        uint64_t bits = BITS((Vector)((load(data, at) | loose) == first) & ends) & ONE_BIT_A_FLAG;
        for (; bits; bits &= bits - 1) {
            int64_t start = at + FIRST_FLAG(bits), same = 0;
            if (start + size > end) return end;
            const uint8_t *bytes = BYTES(data) + start;
            while (same < size && (loose ? lower(bytes[same]) : bytes[same]) == BYTES(text)[same]) same++;
            if (same == size) return start;
        }
    }
    return end;
}

PRIMITIVE int64_t spans__find_blank(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, v <= ' ');
}

PRIMITIVE int64_t spans__skip_blank(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, v > ' ');
}

PRIMITIVE int64_t spans__skip_space(PyObject *data, int64_t at, int64_t end) {
    if (at >= end || ((uint64_t)at < (uint64_t)SIZE(data) && BYTES(data)[at] > ' ')) return at;
    FIND(data, at, end, ~IS_SPACE(v));
}

PRIMITIVE int64_t spans__skip_word(PyObject *data, int64_t at, int64_t end) {
    if (at >= end) return at;
    FIND(data, at, end, IS_SPACE(v));
}

PRIMITIVE char spans__copy_span(PyObject *out, PyObject *data, int64_t at, int64_t end) {
    BytesWriterObject *writer = (BytesWriterObject *)out;
    CLAMP(data, at, end);
    if (at >= end) return CPY_NONE;
    if (!CPyBytesWriter_EnsureSize(writer, end - at + 32)) return CPY_NONE_ERROR;
    if (end - at <= 32 && at + 32 <= SIZE(data)) /* a copy of fixed size needs no call */
        memcpy(writer->buf + writer->len, BYTES(data) + at, 32);
    else
        memcpy(writer->buf + writer->len, BYTES(data) + at, end - at);
    writer->len += end - at;
    return CPY_NONE;
}

/* runs.py */

#define SECOND_SPACE(v, data, at) (((v) == ' ') & (load(data, (at) - 1) == ' '))

PRIMITIVE int64_t runs__skip_ascii_words(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, ~BETWEEN(v, ' ', '~') | SECOND_SPACE(v, data, at));
}

PRIMITIVE int64_t runs__skip_plain_text(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, ~BETWEEN(v, ' ', 'z') | BETWEEN(v, '[', '`') | (v == '&') | (v == '*')
        | (v == '<') | (v == '@') | SECOND_SPACE(v, data, at));
}

PRIMITIVE int64_t runs__skip_plain_url(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, ~BETWEEN(v, '!', '~') | (v == '"') | BETWEEN(v, '\'', ')')
        | BETWEEN(v, ';', '<') | (v == '>') | (v == '@') | BETWEEN(v, '[', '^') | (v == '`')
        | BETWEEN(v, '{', '}') | (((v == '.') | (v == '%')) & (load(data, at - 1) == '/')));
}

#define IS_LETTER(v) (((v) >= 'a') | BETWEEN(v, 'A', 'Z'))

PRIMITIVE int64_t runs__find_letter(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, IS_LETTER(v));
}

PRIMITIVE int64_t runs__skip_letters(PyObject *data, int64_t at, int64_t end) {
    at++;
    FIND(data, at, end, (v < 'a') & (~BETWEEN(v, 'A', 'Z') | (load(data, at - 1) >= 'a')));
}

PRIMITIVE int64_t runs__find_numeral(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, BETWEEN(v, '0', '9') | (v == 0xD9));
}

/* line_ends.py */

LARGE_PRIMITIVE PyObject *line_ends__without_returns(PyObject *data, int64_t at, int64_t end) {
    CLAMP(data, at, end);
    PyObject *result = PyBytes_FromStringAndSize(NULL, (at < end ? end - at : 0) + 16);
    if (unlikely(result == NULL)) return NULL;
    uint8_t *out = (uint8_t *)BYTES(result);
    while (at < end) {
        Vector v = load(data, at);
        uint64_t bits = BITS(v == '\r');
        int64_t count = bits ? FIRST_FLAG(bits) : 16;
        memcpy(out, &v, 16);
        if (count > end - at) count = end - at;
        out += count, at += count;
        if (bits && at < end) {
            *out = '\n';
            at++;
            out += at == end || BYTES(data)[at] != '\n';
        }
    }
    return _PyBytes_Resize(&result, out - BYTES(result)) ? NULL : result;
}

/* utf8.py */

PRIMITIVE int64_t utf8__skip_ascii(PyObject *data, int64_t at, int64_t end) {
    CLAMP(data, at, end);
    for (; at + 64 <= end; at += 64) {
        Vector all = {0};
        for (int i = 0; i < 64; i += 16) all |= load_unchecked(BYTES(data) + at + i);
        if (BITS(all >= 0x80)) break;
    }
    FIND(data, at, end, v >= 0x80);
}

/* Flags the bytes that cannot follow the three before them. */
HELPER Vector utf8_faults(PyObject *data, int64_t at) {
    Vector v = load(data, at), last = load(data, at - 1);
    Vector must_continue =
        (Vector)((last >= 0xC0) | (load(data, at - 2) >= 0xE0) | (load(data, at - 3) >= 0xF0));
    Vector is_no_byte = (Vector)(BETWEEN(v, 0xC0, 0xC1) | (v >= 0xF5));
    Vector is_overlong = (Vector)(((last == 0xE0) & (v < 0xA0)) | ((last == 0xF0) & (v < 0x90)));
    Vector is_no_character = (Vector)(((last == 0xED) & (v > 0x9F)) | ((last == 0xF4) & (v > 0x8F)));
    return (must_continue ^ (Vector)BETWEEN(v, 0x80, 0xBF)) | is_no_byte | is_overlong | is_no_character;
}

LARGE_PRIMITIVE char utf8__is_utf8(PyObject *data) {
    int64_t at = 0;
    while ((at = utf8__skip_ascii(data, at, SIZE(data))) < SIZE(data)) {
        do { /* until a vector is all ASCII, as the zeros after the data are */
            if (BITS(utf8_faults(data, at))) return 0;
            at += 16;
        } while (BITS(load(data, at - 16) >= 0x80));
    }
    return 1;
}

enum { STRETCH = 32 };

/* Whether the STRETCH characters from `at` are there, and all ASCII. */
HELPER int is_ascii_stretch(int width, const uint8_t *text, int64_t at, int64_t length) {
    if (at + STRETCH > length) return 0;
    Vector all = {0};
    for (int i = 0; i < STRETCH * width; i += 16) all |= load_unchecked(text + at * width + i);
    uint64_t ascii = width == 1 ? 0x7F7F7F7F7F7F7F7F : width == 2 ? 0x007F007F007F007F : 0x7F0000007F;
    return ((((Halves)all)[0] | ((Halves)all)[1]) & ~ascii) == 0;
}

/* Python's own encoder takes over where it is quicker, and raises the error for a surrogate. */
HELPER PyObject *encode(int width, PyObject *object) {
    const uint8_t *restrict text = PyUnicode_DATA(object);
    int64_t length = PyUnicode_GET_LENGTH(object), mixed_left = 16 + length / STRETCH / 4;
    PyObject *result = PyBytes_FromStringAndSize(NULL, length + mixed_left * STRETCH * 3);
    if (unlikely(result == NULL)) return NULL;
    uint8_t *restrict out = (uint8_t *)BYTES(result);
    for (int64_t at = 0; at < length; at += STRETCH) {
        if (is_ascii_stretch(width, text, at, length)) {
            uint8_t narrow[STRETCH]; /* the compiler makes vectors of this loop */
            for (int i = 0; i < STRETCH; i++) narrow[i] = PyUnicode_READ(width, text, at + i);
            memcpy(out, narrow, STRETCH);
            out += STRETCH;
            continue;
        }
        if (mixed_left-- == 0) goto give_up;
        for (int64_t i = at; i < at + STRETCH && i < length; i++) {
            uint32_t code = PyUnicode_READ(width, text, i);
            if (unlikely(code >> 11 == 0xD800 >> 11)) goto give_up;
            int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
            *out++ = following ? 0xFF80 >> following | code >> 6 * following : code;
            while (following--) *out++ = 0x80 | (code >> 6 * following & 0x3F);
        }
    }
    return _PyBytes_Resize(&result, out - BYTES(result)) ? NULL : result;
give_up:
    Py_DECREF(result);
    return PyUnicode_AsUTF8String(object);
}

LARGE_PRIMITIVE PyObject *utf8__to_utf8(PyObject *text) {
    int width = PyUnicode_KIND(text);
    if (width == 0 || PyUnicode_IS_ASCII(text)) return PyUnicode_AsUTF8String(text);
    return width == 1 ? encode(1, text) : width == 2 ? encode(2, text) : encode(4, text);
}

PRIMITIVE int64_t utf8__count_characters(PyObject *data, int64_t at, int64_t end) {
    CLAMP(data, at, end);
    int64_t count = at < end ? end - at : 0;
    for (; at < end; at += 16) {
        uint64_t bits = BITS(BETWEEN(first_bytes(load(data, at), end - at), 0x80, 0xBF));
        if (bits) count -= __builtin_popcountll(bits) / BITS_PER_FLAG;
    }
    return count;
}

/* json_text.py */

/* The `offset`th byte after each, or 0 past the span. */
#define AHEAD(offset) first_bytes(load(data, at + offset), end - at > offset ? end - at - offset : 0)

PRIMITIVE int64_t json_text__find_json_escape(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, (v < ' ') | (v == '"') | (v == '\\') | ((v == 0xC2) & (AHEAD(1) == 0x85))
        | ((v == 0xE2) & (AHEAD(1) == 0x80) & BETWEEN(AHEAD(2), 0xA8, 0xA9)));
}

/* word_table.py */

#define MIXER UINT64_C(0x1F3779B97F4A7C15)
#define OTHER_MIXER UINT64_C(0x2545F4914F6CDD1D)
#define FINGERPRINT_MASK ((UINT64_C(1) << 62) - 1)
#define SQUARE(n) ((uint64_t)(n) * (n))

static const uint64_t POWERS_OF_251[9] = {
    1, 251, SQUARE(251), 251 * SQUARE(251), SQUARE(SQUARE(251)), 251 * SQUARE(SQUARE(251)),
    SQUARE(251 * SQUARE(251)), 251 * SQUARE(251 * SQUARE(251)), SQUARE(SQUARE(SQUARE(251))),
};

/* Extends a hash by the first `count` of eight bytes, from 1 to 8: by pairs, then fours, then all. */
HELPER uint64_t extend_hash(uint64_t hashed, uint64_t bytes, int64_t count) {
    bytes <<= 64 - 8 * count;
    bytes = (bytes & 0x00FF00FF00FF00FF) * POWERS_OF_251[1] + (bytes >> 8 & 0x00FF00FF00FF00FF);
    bytes = (bytes & 0x0000FFFF0000FFFF) * POWERS_OF_251[2] + (bytes >> 16 & 0x0000FFFF0000FFFF);
    return hashed * POWERS_OF_251[count] + (uint32_t)bytes * POWERS_OF_251[4] + (bytes >> 32);
}

LARGE_PRIMITIVE int64_t word_table__hash_span(PyObject *data, int64_t at, int64_t end) {
    CLAMP(data, at, end);
    uint64_t hashed = 0;
    for (; at < end; at += 8)
        hashed = extend_hash(hashed, ((Halves)lower_case(load(data, at)))[0], end - at < 8 ? end - at : 8);
    return hashed & ((UINT64_C(1) << 55) - 1);
}

HELPER uint64_t mixed(uint64_t number, uint64_t mixer) {
    number = (number ^ number >> 32) * mixer & FINGERPRINT_MASK;
    return number ^ number >> 31;
}

HELPER uint64_t mix_vector(uint64_t so_far, Vector v) {
    return (so_far * MIXER + mixed(((Halves)v)[0], MIXER) + mixed(((Halves)v)[1], OTHER_MIXER)) & FINGERPRINT_MASK;
}

/* The fingerprint of a vector's first bytes, up to all 16. */
HELPER int64_t fingerprint_vector(Vector v, int64_t length) {
    if (length < 8) return (((Halves)v)[0] & ((UINT64_C(1) << 8 * length) - 1)) << 4 | length << 1 | 1;
    return mix_vector(length, first_bytes(v, length)) | 1;
}

PRIMITIVE int64_t word_table__fingerprint(PyObject *data, int64_t at, int64_t end, char ignores_case) {
    CLAMP(data, at, end);
    uint64_t so_far = at < end ? end - at : 0;
    if (so_far < 8) return fingerprint_vector(ignores_case ? lower_case(load(data, at)) : load(data, at), so_far);
    for (; at < end; at += 16) {
        Vector v = first_bytes(load(data, at), end - at);
        so_far = mix_vector(so_far, ignores_case ? lower_case(v) : v);
    }
    return so_far | 1;
}

PRIMITIVE int64_t word_table__look_up(VecI64 cells, int64_t hashed) {
    if (unlikely(cells.len < 2)) return 0;
    int64_t mask = (cells.len - 2) & ~1, cell = hashed * MIXER >> 40 & mask;
    /* One test for "found" and "not there", which the processor cannot foretell. */
    for (;; cell = (cell + 2) & mask) {
        uint64_t key = cells.items[cell], difference = key ^ hashed;
        if (likely((key < difference ? key : difference) == 0)) return cells.items[cell + 1];
    }
}

/* names.py. A name is *plain* if one vector holds it and the usual byte that ends it. */

/* The length of the name that a vector begins with, if the byte after it proves to be usual. */
HELPER int64_t plain_length(Vector v) {
    uint64_t bits = BITS((v <= ' ') | (v == '/') | BETWEEN(v, '=', '>'));
    return FIRST_FLAG(bits | UINT64_C(1) << 15 * BITS_PER_FLAG);
}

HELPER int64_t look_up_plain(VecI64 names, Vector v, int64_t length) {
    return word_table__look_up(names, fingerprint_vector(lower_case(v), length));
}

HELPER int64_t find_name_end(PyObject *data, int64_t at, int64_t end, uint8_t also) {
    FIND(data, at, end, IS_SPACE(v) | (v == '/') | (v == '>') | (v == also));
}

RARE int64_t find_any_name(PyObject *data, int64_t at, int64_t end, VecI64 names) {
    int64_t name_end = at < end ? find_name_end(data, at, end, '>') : at;
    return name_end << 8 | word_table__look_up(names, word_table__fingerprint(data, at, name_end, 1));
}

PRIMITIVE int64_t names__find_known_name(PyObject *data, int64_t at, int64_t end, VecI64 names) {
    if (likely(at >= 0 && at + 16 <= end && end <= SIZE(data))) {
        Vector v = load_unchecked(BYTES(data) + at);
        int64_t length = plain_length(v);
        uint8_t following = BYTES(data)[at + length];
        if (likely(length && ((following == '>') | (following == ' '))))
            return (at + length) << 8 | look_up_plain(names, v, length);
    }
    return find_any_name(data, at, end, names);
}

/* tag.py */

enum { INCOMPLETE = -1, MAX_ATTRIBUTES = 256, PRESENT = 2 * 63, COUNT, FLAGS };

typedef struct {
    int64_t number, value_start, value_end, gap;
} Attribute;

HELPER int64_t find_unquoted_end(PyObject *data, int64_t at, int64_t end) {
    FIND(data, at, end, IS_SPACE(v) | (v == '>'));
}

/* `attribute_grammar.read_attribute`, and the number of the name. */
RARE Attribute read_any_attribute(PyObject *data, int64_t start, int64_t end, VecI64 names) {
    const uint8_t *bytes = BYTES(data);
    int64_t name_end = find_name_end(data, start + 1, end, '=');
    int64_t number = word_table__look_up(names, word_table__fingerprint(data, start, name_end, 1));
    int64_t at = spans__skip_space(data, name_end, end);
    if (at < end && bytes[at] == '=') {
        at = spans__skip_space(data, at + 1, end);
        if (at < end && (bytes[at] == '"' || bytes[at] == '\'')) {
            int64_t stop = spans__find_byte(data, bytes[at], at + 1, end);
            return (Attribute){number, at + 1, stop, stop + 1};
        }
        if (at < end && bytes[at] != '>') {
            int64_t stop = find_unquoted_end(data, at, end);
            return (Attribute){number, at, stop, stop};
        }
    }
    return (Attribute){number, name_end, name_end, at};
}

HELPER Attribute read_attribute(PyObject *data, int64_t start, int64_t end, VecI64 names) {
    if (likely(start + 17 <= end)) {
        Vector v = load_unchecked(BYTES(data) + start);
        int64_t length = plain_length(v), value = start + length + 2;
        if (likely(length && memcmp(BYTES(data) + value - 2, "=\"", 2) == 0)) {
            int64_t stop = spans__find_byte(data, '"', value, end);
            return (Attribute){look_up_plain(names, v, length), value, stop, stop + 1};
        }
    }
    return read_any_attribute(data, start, end, names);
}

LARGE_PRIMITIVE int64_t tag__index_attributes(
    PyObject *data, int64_t gap, int64_t end, VecI64 names, VecI64 index
) {
    CLAMP(data, gap, end);
    if (unlikely(index.len <= FLAGS)) return INCOMPLETE;
    const uint8_t *bytes = BYTES(data);
    uint64_t present = 0;
    int64_t count = 0, at;
    for (;;) {
        if (unlikely(gap >= end)) return INCOMPLETE;
        at = gap + (bytes[gap] == ' ');
        /* A bytes object ends with a NUL, so the byte after the last can be read. */
        while (unlikely(bytes[at] <= '/') && at < end && (bytes[at] == '/' || is_space(bytes[at]))) at++;
        if (unlikely(at >= end)) return INCOMPLETE;
        if (bytes[at] == '>') break;

        Attribute found = read_attribute(data, at, end, names);
        uint64_t number = found.number & 63;
        if (unlikely(++count > MAX_ATTRIBUTES || present >> number & (number != 0))) number = 0;
        index.items[2 * number] = found.value_start;
        index.items[2 * number + 1] = found.value_end;
        present |= UINT64_C(1) << number & ~UINT64_C(1);
        if (unlikely((bytes[at] | 0x20) == 'o') && (bytes[at + 1] | 0x20) == 'n') present |= 1;
        gap = found.gap;
    }
    index.items[PRESENT] = present;
    index.items[COUNT] = count;
    index.items[FLAGS] = at > gap && bytes[at - 1] == '/';
    return at + 1;
}

/* model.py. This one has no vectors: it walks eight trees at once, so that their steps overlap. */

enum { TREE_DEPTH = 5, TREE_CELLS = 64 };

HELPER void find_leaves(int count, const int32_t *trees, VecI64 row, int64_t *nodes) {
    for (int i = 0; i < count; i++) nodes[i] = 1;
    for (int depth = 0; depth < TREE_DEPTH; depth++)
#pragma GCC unroll 8
        for (int i = 0; i < count; i++) {
            int64_t cell = trees[i * TREE_CELLS + nodes[i]], feature = cell & 0xFF;
            nodes[i] = 2 * nodes[i] + (row.items[feature < row.len ? feature : 0] > cell >> 8);
        }
}

LARGE_PRIMITIVE int64_t model__sum_leaves(PyObject *cells, int64_t bound, VecI64 row) {
    const int32_t *trees = (const int32_t *)BYTES(cells);
    int64_t left = row.len ? SIZE(cells) / (4 * TREE_CELLS) : 0, total = 0, nodes[8];
    for (; left >= 4; left -= 8, trees += 8 * TREE_CELLS) {
        if (left >= 8) find_leaves(8, trees, row, nodes);
        else find_leaves(4, trees, row, nodes);
        for (int i = 0; i < (left >= 8 ? 8 : 4); i++) {
            if (i % 4 == 0 && (total <= -bound || total >= bound)) return total;
            total += trees[i * TREE_CELLS + nodes[i]];
        }
        if (total <= -bound || total >= bound) break;
    }
    return total;
}

/* spill.py */

PRIMITIVE char spill__check_signals(void) { return PyErr_CheckSignals() ? CPY_NONE_ERROR : CPY_NONE; }
