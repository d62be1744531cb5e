#include <string>
#include <type_traits>
#include <vector>

#include "sprague_nodes.h"

using namespace std;

inline void sprague_read(int &value) { value = (int)sprague_read_long(); }
inline void sprague_read(long long &value) { value = sprague_read_long(); }
inline void sprague_read(double &value) { value = sprague_read_double(); }
inline void sprague_read(bool &value) { value = sprague_read_bool(); }

inline void sprague_read(string &value) {
    size_t length;
    const char *text = sprague_read_string(&length);
    value.assign(text, length);
}

inline void sprague_read(char &value) {
    size_t length;
    value = *sprague_read_string(&length);
}

template <class Node> char *sprague_make_node() {
    if constexpr (is_constructible_v<Node, int>) return (char *)new Node(0);
    else return (char *)new Node();
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
template <class Node> const sprague_layout *sprague_layout_of(Node *node) {
    static sprague_layout layout = {sprague_make_node<Node>, offsetof(Node, val), 0, {}};
    if constexpr (requires { node->left; })
        layout.links = 2, layout.link[0] = offsetof(Node, left), layout.link[1] = offsetof(Node, right);
    else layout.links = 1, layout.link[0] = offsetof(Node, next);
    return &layout;
}
#pragma GCC diagnostic pop

template <class Node> void sprague_read(Node *&root) {
    root = (Node *)sprague_read_nodes(sprague_layout_of<Node>(nullptr));
}

template <class Item> void sprague_read(vector<Item> &items) {
    for (sprague_open_list(); sprague_has_item();) {
        Item item;
        sprague_read(item);
        items.push_back(std::move(item));
    }
}

inline void sprague_write(int value) { fprintf(sprague_out, "%d", value); }
inline void sprague_write(long long value) { fprintf(sprague_out, "%lld", value); }
inline void sprague_write(double value) { fprintf(sprague_out, "%.17g", value); }
inline void sprague_write(bool value) { fputs(value ? "true" : "false", sprague_out); }
inline void sprague_write(const string &value) { sprague_write_string(value.data(), value.size()); }
inline void sprague_write(char value) { sprague_write_string(&value, 1); }
template <class Node> void sprague_write(Node *root) { sprague_write_nodes(sprague_layout_of(root), (char *)root); }

template <class Item> void sprague_write(const vector<Item> &items) {
    putc('[', sprague_out);
    for (size_t index = 0; index < items.size(); index++) {
        if (index) putc(',', sprague_out);
        sprague_write(static_cast<const Item &>(items[index]));
    }
    putc(']', sprague_out);
}
