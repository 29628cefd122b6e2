#include "xll/watch.h"

#include <malloc.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <x86intrin.h>

static const IMAGE_OPTIONAL_HEADER *header_of(const BYTE *base) {
    return &((const IMAGE_NT_HEADERS *)(base + ((const IMAGE_DOS_HEADER *)base)->e_lfanew))
                ->OptionalHeader;
}

static any_function **find_import(BYTE *base, const char *name) {
    DWORD table = header_of(base)->DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (const IMAGE_IMPORT_DESCRIPTOR *dll = (void *)(base + table); dll->Name; dll++) {
        const ULONG_PTR *names = (void *)(base + dll->OriginalFirstThunk);
        for (size_t i = 0; names[i]; i++) {
            if (!IMAGE_SNAP_BY_ORDINAL(names[i]) &&
                strcmp((char *)((IMAGE_IMPORT_BY_NAME *)(base + names[i]))->Name, name) == 0) {
                return (any_function **)(base + dll->FirstThunk) + i;
            }
        }
    }
    return NULL;
}

bool watch_import(HMODULE module, const char *name, any_function *replacement) {
    any_function **slot = find_import((BYTE *)module, name);
    DWORD before;
    if (!slot || !VirtualProtect((void *)slot, sizeof *slot, PAGE_READWRITE, &before)) {
        return false;
    }
    *slot = replacement;
    return VirtualProtect((void *)slot, sizeof *slot, before, &before);
}

static atomic_long held, made, refused_number = -1;
static atomic_size_t bytes_held, most_bytes = SIZE_MAX;

static bool is_granted(size_t bytes) {
    return made++ != refused_number && (double)bytes_held + (double)bytes <= (double)most_bytes;
}

static size_t size_of(void *block) {
    return block ? _msize(block) : 0;
}

static void *counted_realloc(void *old, size_t bytes) {
    long is_new = old == NULL;
    size_t had = size_of(old);
    void *block = is_granted(bytes) ? realloc(old, bytes) : NULL;
    held += block ? is_new : 0;
    bytes_held += block ? size_of(block) - had : 0;
    return block;
}

static void *counted_malloc(size_t bytes) {
    return counted_realloc(NULL, bytes);
}

static void *counted_calloc(size_t count, size_t size) {
    void *block = counted_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

static void counted_free(void *block) {
    held -= block != NULL;
    bytes_held -= size_of(block);
    free(block);
}

void watch_allocations(HMODULE module) {
    held = made = 0;
    bytes_held = 0;
    watch_import(module, "malloc", (any_function *)counted_malloc);
    watch_import(module, "calloc", (any_function *)counted_calloc);
    watch_import(module, "realloc", (any_function *)counted_realloc);
    watch_import(module, "free", (any_function *)counted_free);
}

/* Unloading frees what the runtime took while loading, before the count began. */
void watch_stop(HMODULE module) {
    watch_import(module, "free", (any_function *)free);
}

long watch_blocks_held(void) {
    return held;
}

long watch_allocations_made(void) {
    return made;
}

void watch_refuse_after(long granted) {
    refused_number = granted < 0 ? -1 : made + granted;
}

#ifdef _WIN64
void watch_limit_memory(size_t bytes) {
    most_bytes = bytes;
}

void watch_lift_limit(void) {
    most_bytes = SIZE_MAX;
}
#else
enum { CHUNK = 4 << 20, MOST_CHUNKS = 1024 };
static void *chunks[MOST_CHUNKS];
static size_t chunk_count;

static void release_chunks(size_t count) {
    for (; count > 0 && chunk_count > 0; count--) {
        VirtualFree(chunks[--chunk_count], 0, MEM_RELEASE);
    }
}

void watch_limit_memory(size_t bytes) {
    while (chunk_count < MOST_CHUNKS &&
           (chunks[chunk_count] = VirtualAlloc(NULL, CHUNK, MEM_RESERVE, PAGE_NOACCESS)) != NULL) {
        chunk_count++;
    }
    release_chunks(bytes / CHUNK);
}

void watch_lift_limit(void) {
    release_chunks(MOST_CHUNKS);
}
#endif

enum { TRAP_FLAG = 0x100 };
static const BYTE *traced;
static volatile bool is_tracing, saw_fma;

/* A three-byte VEX prefix for the opcode map 0F38, and an opcode in FMA's three rows. */
static bool is_fma(const BYTE *code) {
    return code[0] == 0xC4 && (code[1] & 0x1F) == 2 && code[3] >= 0x96 && code[3] <= 0xBF &&
           (code[3] & 0xF) >= 6;
}

static LONG WINAPI on_step(EXCEPTION_POINTERS *trap) {
    if (trap->ExceptionRecord->ExceptionCode != EXCEPTION_SINGLE_STEP) {
        return EXCEPTION_CONTINUE_SEARCH;
    }
    const BYTE *code = trap->ExceptionRecord->ExceptionAddress;
    if (code >= traced && code < traced + header_of(traced)->SizeOfImage && is_fma(code)) {
        saw_fma = true;
    }
    if (is_tracing && !saw_fma) {
        trap->ContextRecord->EFlags |= TRAP_FLAG;
    }
    return EXCEPTION_CONTINUE_EXECUTION;
}

bool watch_for_fma(HMODULE module, void (*work)(void)) {
    void *handler = AddVectoredExceptionHandler(1, on_step);
    traced = (const BYTE *)module;
    saw_fma = false;
    is_tracing = true;
    __writeeflags(__readeflags() | TRAP_FLAG);
    work();
    is_tracing = false;
    RemoveVectoredExceptionHandler(handler);
    return saw_fma;
}
