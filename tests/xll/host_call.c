/* Calling a registered function as a cell does. */
#include "sheet/formula/syntax.h"
#include "xll/host.h"
#include "xll/watch.h"

#include <stdlib.h>
#include <string.h>
#include <xmmintrin.h>

/* Microsoft's runtime leaves the x87 unit at 53 bits; MinGW's, which starts this program, at 64. */
enum { MICROSOFT_X87_MODE = 0x027F, SSE_FLAG_BITS = 0x3F };

#ifdef _WIN64
/* The caller clears the stack, so slots past the registered ones do no harm unless they are read.
 */
static xloper *call_by_type_text(FARPROC entry, xloper **a, size_t count) {
#define EIGHT(x, at)                                                                               \
    x(at), x((at) + 1), x((at) + 2), x((at) + 3), x((at) + 4), x((at) + 5), x((at) + 6), x((at) + 7)
#define ALL(x)                                                                                     \
    EIGHT(x, 0), EIGHT(x, 8), EIGHT(x, 16), EIGHT(x, 24), EIGHT(x, 32), EIGHT(x, 40),              \
        EIGHT(x, 48), EIGHT(x, 56)
#define TYPE(at) xloper *
#define SLOT(at) a[at]
    EXPECT(count <= HOST_MOST_ARGUMENTS);
    return ((xloper * (*)(ALL(TYPE)))(any_function *)entry)(ALL(SLOT));
}
#else
/* Pushes just the registered arguments, on a stack aligned to four bytes only, and checks that the
 * function took all of them off. */
static xloper *call_by_type_text(FARPROC entry, xloper **arguments, size_t count) {
    xloper *result;
    __asm__ volatile("   mov %%esp, %%esi\n"
                     "1: jecxz 2f\n"
                     "   push -4(%%edx,%%ecx,4)\n"
                     "   dec %%ecx\n"
                     "   jmp 1b\n"
                     "2: call *%%eax\n"
                     "   mov %%esi, %%ecx\n"
                     "   sub %%esp, %%ecx\n"
                     "   mov %%esi, %%esp\n"
                     : "=a"(result), "+c"(count), "+d"(arguments)
                     : "0"(entry)
                     : "esi", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7",
                       "memory", "cc");
    size_t bytes_left_on_stack = count;
    EXPECT(bytes_left_on_stack == 0);
    return result;
}
#endif

xloper *host_call_in_place(const host_function *function, xloper **arguments) {
    unsigned short x87 = MICROSOFT_X87_MODE, own;
    unsigned sse = _mm_getcsr() | SSE_FLAG_BITS;
    __asm__ volatile("fnstcw %0\n fldcw %1" : "=m"(own) : "m"(x87) : "memory");
    xloper *result = call_by_type_text(function->entry, arguments, function->arguments);
    __asm__ volatile("fnstcw %0\n fldcw %1" : "=m"(x87) : "m"(own) : "memory");
    EXPECT(x87 == MICROSOFT_X87_MODE && (_mm_getcsr() | SSE_FLAG_BITS) == sse);
    return result;
}

void host_free_result(xloper *result) {
    if (result->xltype & xlbitDLLFree) {
        ((void(WINAPI *)(xloper *))(any_function *)host_export("xlAutoFree12"))(result);
    }
}

static xloper *keep_and_free(xloper *result) {
    if (!EXPECT(result != NULL)) {
        return xloper_clone(&XL_ERROR(xlerrNum));
    }
    xloper plain = *result;
    plain.xltype &= ~(DWORD)xlbitDLLFree;
    xloper *kept = xloper_clone(EXPECT(xloper_is_showable(&plain)) ? &plain : &XL_ERROR(xlerrNum));
    host_free_result(result);
    return kept;
}

/* The arguments lie in read-only pages, which are gone before the result is read. */
xloper *host_call(const host_function *function, const xloper *const *arguments, size_t count) {
    static const xloper omitted = {.xltype = xltypeMissing};
    EXPECT(count <= function->arguments);
    size_t bytes = HOST_MOST_ARGUMENTS * sizeof(xloper);
    for (size_t i = 0; i < count; i++) {
        bytes += xloper_extra_bytes(arguments[i]);
    }
    xloper *pages = VirtualAlloc(NULL, bytes, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    if (!pages) {
        abort();
    }
    char *room = (char *)(pages + HOST_MOST_ARGUMENTS);
    xloper *slots[HOST_MOST_ARGUMENTS];
    memset(slots, 0xFF, sizeof slots);
    for (size_t i = 0; i < function->arguments; i++) {
        pages[i] = xloper_copy_into(i < count ? arguments[i] : &omitted, &room);
        slots[i] = &pages[i];
    }
    DWORD before;
    EXPECT(VirtualProtect(pages, bytes, PAGE_READONLY, &before));
    xloper *result = host_call_in_place(function, slots);
    VirtualFree(pages, 0, MEM_RELEASE);
    return keep_and_free(result);
}

xloper *host_call_prepared(const host_prepared *call) {
    return host_call(call->function, (const xloper *const *)call->arguments, call->count);
}

void host_prepared_free(host_prepared *call) {
    while (call->count > 0) {
        free(call->arguments[--call->count]);
    }
}

static xloper *evaluate_term(const formula_term *term);

static bool prepare_term(const formula_term *term, host_prepared *call) {
    *call = (host_prepared){.function = host_find(term->name, term->name_length)};
    if (!call->function) {
        host_fail("a registered function", __FILE__, __LINE__);
        return false;
    }
    for (const formula_term *it = term->arguments; it; it = it->next) {
        if (EXPECT(call->count < call->function->arguments)) {
            call->arguments[call->count++] = evaluate_term(it);
        }
    }
    return true;
}

static xloper *evaluate_term(const formula_term *term) {
    if (!term->name) {
        return xloper_from_constant(&term->constant);
    }
    host_prepared call;
    xloper *result =
        prepare_term(term, &call) ? host_call_prepared(&call) : xloper_clone(&XL_ERROR(xlerrName));
    host_prepared_free(&call);
    return result;
}

static bool parse(const char *formula, formula_tree *tree) {
    return EXPECT(formula_parse(formula, strlen(formula), tree).problem == FORMULA_OK);
}

bool host_prepare(const char *formula, host_prepared *call) {
    formula_tree tree;
    call->count = 0;
    bool prepared = parse(formula, &tree) && prepare_term(tree.terms, call);
    formula_tree_free(&tree);
    return prepared;
}

xloper *host_evaluate(const char *formula) {
    formula_tree tree;
    xloper *result =
        parse(formula, &tree) ? evaluate_term(tree.terms) : xloper_clone(&XL_ERROR(xlerrName));
    formula_tree_free(&tree);
    return result;
}
