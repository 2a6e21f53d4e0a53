/* What the C compiler cannot know about mypyc's runtime: which calls are rare, and which are worth
 * inlining. Each replacement does what the original does.
 */

#define RARELY_CALLED(function) __typeof__(function) function __attribute__((cold))

RARELY_CALLED(PyErr_SetString);
RARELY_CALLED(PyErr_SetNone);
RARELY_CALLED(CPy_TypeErrorTraceback);
RARELY_CALLED(CPy_AttributeError);
RARELY_CALLED(CPy_DecRef);
RARELY_CALLED(PyErr_Occurred) __attribute__((pure));

RARELY_CALLED(_Py_Dealloc); /* of all the references that are dropped, few are the last */

static inline int64_t usual_index(PyObject *bytes, int64_t index) {
    return likely((uint64_t)index < (uint64_t)Py_SIZE(bytes)) ? index : CPyBytes_AdjustIndex(bytes, index);
}
#define CPyBytes_AdjustIndex usual_index
#define CPyBytes_RangeCheck(bytes, index) likely((uint64_t)(index) < (uint64_t)Py_SIZE(bytes))

static inline char truncate_writer(PyObject *writer, int64_t size) {
    int64_t length = ((BytesWriterObject *)writer)->len;
    if (unlikely(size < 0 || size > length)) return LibRTStrings_BytesWriter_truncate_internal(writer, size);
    ((BytesWriterObject *)writer)->len = size;
    return CPY_NONE;
}
#undef LibRTStrings_BytesWriter_truncate_internal
#define LibRTStrings_BytesWriter_truncate_internal truncate_writer
