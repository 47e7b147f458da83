// Calls every form of C++'s operators new and delete, by their mangled names.
#include "forward.h"

#define NEW(types) FORWARD(_Znw##types) FORWARD(_Zna##types)
#define DELETE(types) FORWARD(_Zdl##types) FORWARD(_Zda##types)

NEW(m)
NEW(mRKSt9nothrow_t)
NEW(mSt11align_val_t)
NEW(mSt11align_val_tRKSt9nothrow_t)
DELETE(Pv)
DELETE(Pvm)
DELETE(PvRKSt9nothrow_t)
DELETE(PvSt11align_val_t)
DELETE(PvmSt11align_val_t)
DELETE(PvSt11align_val_tRKSt9nothrow_t)
FORWARD(malloc)
FORWARD(free)
