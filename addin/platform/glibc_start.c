/* Starts a program on glibc before 2.34, though it was linked with a later one.
 *
 * From 2.34 on a program hands over no function to run its constructors, since glibc runs them. An
 * older glibc then runs none, and without them the check for AVX2 always says no. Every glibc uses
 * the function where there is one. */

typedef int entry(int count, char **arguments, char **environment);
typedef void constructor(int count, char **arguments, char **environment);
typedef int starter(entry *run, int count, char **arguments, constructor *construct,
                    void (*destruct)(void), void (*unload)(void), void *stack_end);

starter first_start_main, __wrap___libc_start_main;
__asm__(".symver first_start_main, __libc_start_main@" FIRST_GLIBC);

/* From the linker. */
extern constructor *const __init_array_start[], *const __init_array_end[];

static void run_constructors(int count, char **arguments, char **environment) {
    for (constructor *const *it = __init_array_start; it != __init_array_end; it++) {
        (*it)(count, arguments, environment);
    }
}

int __wrap___libc_start_main(entry *run, int count, char **arguments, constructor *construct,
                             void (*destruct)(void), void (*unload)(void), void *stack_end) {
    return first_start_main(run, count, arguments, construct ? construct : run_constructors,
                            destruct, unload, stack_end);
}
