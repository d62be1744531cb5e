#include "sprague_json.h"

/* The solution may declare the node types itself, so the driver is told where their members are.
   A list is read and written as a tree whose nodes have one link. */
struct sprague_layout {
    char *(*make)(void);
    size_t value;
    int links;
    size_t link[2];
};

struct sprague_visit {
    char *node, *mark;
    size_t depth;
};

struct sprague_visits {
    struct sprague_visit *items;
    size_t count, room;
};

static inline void sprague_push(struct sprague_visits *visits, char *node, char *mark, size_t depth) {
    if (visits->count == visits->room) {
        visits->room = 2 * visits->room + 8;
        visits->items = (struct sprague_visit *)sprague_resize(visits->items, visits->room * sizeof *visits->items);
    }
    struct sprague_visit visit = {node, mark, depth};
    visits->items[visits->count++] = visit;
}

static inline char *sprague_child(const struct sprague_layout *layout, char *node, int link) {
    char *child;
    memcpy(&child, node + layout->link[link], sizeof child);
    return child;
}

/* The first nodes that were read. A later value may name one of them. */
static struct sprague_visits sprague_first;

/* The kind of problem, which `main` sets. */
static const char *sprague_kind;

static inline bool sprague_takes_cycle(void) { return !strcmp(sprague_kind, "cycle"); }

static inline char *sprague_read_named_node(const struct sprague_layout *layout) {
    int value = (int)sprague_read_long();
    struct sprague_visit *visit = sprague_first.items;
    while (memcmp(visit->node + layout->value, &value, sizeof value)) visit++;
    return visit->node;
}

static inline char *sprague_read_nodes(const struct sprague_layout *layout) {
    if (sprague_peek() != '[') return sprague_read_named_node(layout);
    struct sprague_visits nodes = {NULL, 0, 0};
    sprague_open_list();
    for (size_t index = 0; sprague_has_item(); index++) {
        if (*sprague_at == 'n') {
            sprague_at += 4;
            continue;
        }
        char *node = layout->make(), *none = NULL;
        int value = (int)sprague_read_long();
        memcpy(node + layout->value, &value, sizeof value);
        for (int link = 0; link < layout->links; link++) memcpy(node + layout->link[link], &none, sizeof none);
        if (index) {
            char *parent = nodes.items[(index - 1) / layout->links].node;
            memcpy(parent + layout->link[(index - 1) % layout->links], &node, sizeof node);
        }
        sprague_push(&nodes, node, NULL, 0);
    }
    long long place = sprague_takes_cycle() ? sprague_read_long() : -1;
    if (place >= 0) memcpy(nodes.items[nodes.count - 1].node + layout->link[0], &nodes.items[place].node, sizeof(char *));
    char *root = nodes.count ? nodes.items[0].node : NULL;
    if (sprague_first.items) free(nodes.items);
    else sprague_first = nodes;
    return root;
}

/* Brent's method, down each path from the root. Two parents may share a child. */
static inline bool sprague_has_cycle(const struct sprague_layout *layout, char *root) {
    struct sprague_visits open = {NULL, 0, 0};
    bool found = false;
    for (sprague_push(&open, root, NULL, 1); open.count && !found;) {
        struct sprague_visit at = open.items[--open.count];
        if (!at.node) continue;
        found = at.node == at.mark;
        char *mark = at.depth & (at.depth - 1) ? at.mark : at.node;
        for (int link = 0; link < layout->links; link++)
            sprague_push(&open, sprague_child(layout, at.node, link), mark, at.depth + 1);
    }
    free(open.items);
    return found;
}

static inline void sprague_write_place(char *node) {
    size_t place = 0;
    while (place < sprague_first.count && sprague_first.items[place].node != node) place++;
    if (place < sprague_first.count) fprintf(sprague_out, "%zu", place);
    else fputs(node ? "\"a new node\"" : "-1", sprague_out);
}

static inline void sprague_write_nodes(const struct sprague_layout *layout, char *root) {
    if (!strcmp(sprague_kind, "node")) {
        int value;
        if (root) memcpy(&value, root + layout->value, sizeof value), fprintf(sprague_out, "%d", value);
        else fputs("null", sprague_out);
        return;
    }
    if (sprague_takes_cycle() && layout->links == 1) {
        sprague_write_place(root);
        return;
    }
    if (sprague_has_cycle(layout, root)) {
        fputs("\"cycle\"", sprague_out);
        return;
    }
    struct sprague_visits nodes = {NULL, 0, 0};
    sprague_push(&nodes, root, NULL, 0);
    putc('[', sprague_out);
    for (size_t index = 0, written = 0; index < nodes.count; index++) {
        char *node = nodes.items[index].node;
        if (!node) continue;
        for (; written < index; written++) fputs(",null", sprague_out);
        int value;
        memcpy(&value, node + layout->value, sizeof value);
        fprintf(sprague_out, written++ ? ",%d" : "%d", value);
        for (int link = 0; link < layout->links; link++)
            sprague_push(&nodes, sprague_child(layout, node, link), NULL, 0);
    }
    putc(']', sprague_out);
    free(nodes.items);
}
