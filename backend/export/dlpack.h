/* The part of DLPack's ABI that is used here, for where its own header is not installed. */
#if defined(__has_include) && !defined(DLPACK_DLPACK_H_)
#if __has_include(<dlpack/dlpack.h>)
#include <dlpack/dlpack.h>
#elif __has_include(<ATen/dlpack.h>) /* PyTorch's copy, which a later #include would define again. */
#include <ATen/dlpack.h>
#endif
#endif
#if !defined(DLPACK_DLPACK_H_) && !defined(MSC_DLPACK_H_)
#define MSC_DLPACK_H_
#include <stdint.h>

/* NOLINTBEGIN */
typedef enum { kDLCPU = 1 } DLDeviceType;
typedef enum { kDLInt = 0, kDLUInt = 1, kDLFloat = 2, kDLBfloat = 4, kDLComplex = 5 } DLDataTypeCode;

typedef struct {
  DLDeviceType device_type;
  int32_t device_id;
} DLDevice;

typedef struct {
  uint8_t code; /* A DLDataTypeCode, or 6 for bool. */
  uint8_t bits;
  uint16_t lanes;
} DLDataType;

typedef struct {
  void* data;
  DLDevice device;
  int32_t ndim;
  DLDataType dtype;
  int64_t* shape;
  int64_t* strides; /* In elements; null for row-major. */
  uint64_t byte_offset;
} DLTensor;

typedef struct DLManagedTensor {
  DLTensor dl_tensor;
  void* manager_ctx;
  void (*deleter)(struct DLManagedTensor* self);
} DLManagedTensor;
/* NOLINTEND */
#endif
