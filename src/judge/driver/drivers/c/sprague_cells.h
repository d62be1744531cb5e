#include "sprague_nodes.h"

enum sprague_scalar {
    sprague_int, sprague_long, sprague_double, sprague_bool, sprague_string, sprague_char,
    sprague_ListNode, sprague_TreeNode
};

static struct sprague_layout sprague_layouts[sprague_TreeNode + 1];
static size_t sprague_node_size;

/* Zeroed, in case the solution's own type has more members. */
static char *sprague_make_node(void) {
    return memset(sprague_resize(NULL, sprague_node_size), 0, sprague_node_size);
}

#define sprague_describe(scalar, type, ...) \
    sprague_layouts[scalar] = (struct sprague_layout){sprague_make_node, offsetof(type, val), __VA_ARGS__}; \
    if (sprague_node_size < sizeof(type)) sprague_node_size = sizeof(type)
#define sprague_describe_ListNode(type) sprague_describe(sprague_ListNode, type, 1, {offsetof(type, next)})
#define sprague_describe_TreeNode(type) \
    sprague_describe(sprague_TreeNode, type, 2, {offsetof(type, left), offsetof(type, right)})

/* A value of depth d has d + 1 parts: its items, its length, its items' lengths, and so on. */
enum { sprague_most_parts = 9 };

union sprague_cell {
    int as_int;
    long long as_long;
    double as_double;
    bool as_bool;
    char *as_string;
    char as_char;
    void *as_list;
};

/* The size of one entry in that part of a list. Part 1 is a length, and has no entries. */
static size_t sprague_entry(enum sprague_scalar scalar, int depth, int part) {
    size_t sizes[] = {sizeof(int), sizeof(long long), sizeof(double), sizeof(bool), sizeof(char *), 1,
                      sizeof(void *), sizeof(void *)};
    return part == 0 && depth == 1 ? sizes[scalar] : part == 2 ? sizeof(int) : sizeof(void *);
}

static void sprague_item(enum sprague_scalar scalar, int depth, void **parts, int index, void **item) {
    for (int part = 0; part <= depth; part++) {
        if (part == 1) continue;
        item[part ? part - 1 : 0] = *(char **)parts[part] + index * sprague_entry(scalar, depth, part);
    }
}

static inline void sprague_read(enum sprague_scalar scalar, int depth, void **parts) {
    if (depth == 0) {
        size_t length;
        if (scalar == sprague_int) *(int *)*parts = (int)sprague_read_long();
        if (scalar == sprague_long) *(long long *)*parts = sprague_read_long();
        if (scalar == sprague_double) *(double *)*parts = sprague_read_double();
        if (scalar == sprague_bool) *(bool *)*parts = sprague_read_bool();
        if (scalar == sprague_string) {
            char *text = sprague_read_string(&length);
            *(char **)*parts = memcpy(sprague_resize(NULL, length + 1), text, length + 1);
        }
        if (scalar == sprague_char) *(char *)*parts = *sprague_read_string(&length);
        if (scalar >= sprague_ListNode) *(char **)*parts = sprague_read_nodes(&sprague_layouts[scalar]);
        return;
    }
    sprague_open_list();
    int count = 0;
    for (size_t room = 0;; count++) {
        if ((size_t)count == room) {
            room = 2 * room + 1;
            for (int part = 0; part <= depth; part++) {
                if (part == 1) continue;
                char **entries = parts[part];
                *entries = sprague_resize(count ? *entries : NULL, room * sprague_entry(scalar, depth, part));
            }
        }
        if (!sprague_has_item()) break;
        void *item[sprague_most_parts];
        sprague_item(scalar, depth, parts, count, item);
        sprague_read(scalar, depth - 1, item);
    }
    *(int *)parts[1] = count;
    /* There is room for one more, and a list of characters is often taken for a string. */
    if (scalar == sprague_char && depth == 1) (*(char **)parts[0])[count] = 0;
}

static void sprague_write(enum sprague_scalar scalar, int depth, void **parts) {
    if (depth == 0) {
        if (scalar == sprague_int) fprintf(sprague_out, "%d", *(int *)*parts);
        if (scalar == sprague_long) fprintf(sprague_out, "%lld", *(long long *)*parts);
        if (scalar == sprague_double) fprintf(sprague_out, "%.17g", *(double *)*parts);
        if (scalar == sprague_bool) fputs(*(bool *)*parts ? "true" : "false", sprague_out);
        if (scalar == sprague_string) sprague_write_string(*(char **)*parts, strlen(*(char **)*parts));
        if (scalar == sprague_char) sprague_write_string(*parts, 1);
        if (scalar >= sprague_ListNode) sprague_write_nodes(&sprague_layouts[scalar], *(char **)*parts);
        return;
    }
    putc('[', sprague_out);
    for (int index = 0; index < *(int *)parts[1]; index++) {
        if (index) putc(',', sprague_out);
        void *item[sprague_most_parts];
        sprague_item(scalar, depth, parts, index, item);
        sprague_write(scalar, depth - 1, item);
    }
    putc(']', sprague_out);
}

/* The parts are reached through plain pointers, which the optimiser must not see through. */
__attribute__((noipa)) static void sprague_cells(void (*visit)(enum sprague_scalar, int, void **),
                                                 enum sprague_scalar scalar, int depth,
                                                 union sprague_cell *cells) {
    void *parts[sprague_most_parts];
    for (int part = 0; part <= depth; part++) parts[part] = &cells[part];
    visit(scalar, depth, parts);
}
