#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Declared under other names, so that <unistd.h> takes none from the solution. */
int sprague_dup2(int from, int to) __asm__("dup2");
FILE *sprague_fdopen(int descriptor, const char *mode) __asm__("fdopen");

static FILE *sprague_out;
static char *sprague_at;

static void *sprague_resize(void *block, size_t size) {
    block = realloc(block, size);
    if (!block) abort();
    return block;
}

/* Runs before the solution's own initialisers, which may print too. */
__attribute__((constructor(101))) static void sprague_start(void) {
    sprague_dup2(1, 9);
    sprague_dup2(2, 1);
    sprague_out = sprague_fdopen(9, "w");
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    size_t size = 0;
    for (size_t room = 4096;; room *= 2) {
        sprague_at = (char *)sprague_resize(sprague_at, room + 1);
        size += fread(sprague_at + size, 1, room - size, stdin);
        if (size < room) break;
    }
    sprague_at[size] = 0;
}

static inline char sprague_peek(void) {
    while (*sprague_at == ',' || isspace((unsigned char)*sprague_at)) sprague_at++;
    return *sprague_at;
}

static inline void sprague_open_list(void) {
    sprague_peek();
    sprague_at++;
}

static inline bool sprague_has_item(void) {
    if (sprague_peek() != ']') return *sprague_at != 0;
    sprague_at++;
    return false;
}

/* Leaves one call's list of arguments, and enters the next. */
static inline void sprague_next_call(void) {
    sprague_has_item();
    sprague_open_list();
    putc(',', sprague_out);
}

static inline long long sprague_read_long(void) {
    sprague_peek();
    return strtoll(sprague_at, &sprague_at, 10);
}

static inline double sprague_read_double(void) {
    sprague_peek();
    return strtod(sprague_at, &sprague_at);
}

static inline bool sprague_read_bool(void) {
    bool value = sprague_peek() == 't';
    sprague_at += value ? 4 : 5;
    return value;
}

static inline unsigned long sprague_read_hex(void) {
    char digits[5] = {0};
    memcpy(digits, sprague_at, 4);
    sprague_at += 4;
    return strtoul(digits, NULL, 16);
}

/* Decodes in place, since no escape is shorter than what it stands for. */
static inline char *sprague_read_string(size_t *length) {
    sprague_peek();
    char *text = ++sprague_at, *end = text;
    for (char c; (c = *sprague_at++) != '"';) {
        if (c != '\\') {
            *end++ = c;
        } else if ((c = *sprague_at++) != 'u') {
            const char *letters = "bfnrt", *found = strchr(letters, c);
            *end++ = found ? "\b\f\n\r\t"[found - letters] : c;
        } else {
            unsigned long point = sprague_read_hex();
            if (point >> 10 == 0xd800 >> 10) {
                sprague_at += 2;
                point = 0x10000 + ((point & 0x3ff) << 10) + (sprague_read_hex() & 0x3ff);
            }
            int more = (point > 0x7f) + (point > 0x7ff) + (point > 0xffff);
            *end++ = (char)("\x00\xc0\xe0\xf0"[more] | point >> 6 * more);
            while (more--) *end++ = (char)(0x80 | (point >> 6 * more & 0x3f));
        }
    }
    *end = 0;
    *length = end - text;
    return text;
}

static inline void sprague_write_string(const char *text, size_t length) {
    putc('"', sprague_out);
    for (size_t i = 0; i < length; i++) {
        unsigned char c = text[i];
        if (c == '"' || c == '\\') putc('\\', sprague_out);
        if (c < ' ') fprintf(sprague_out, "\\u%04x", c);
        else putc(c, sprague_out);
    }
    putc('"', sprague_out);
}
