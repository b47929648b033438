/* Tables do not record how their values came about: one answer needs only a few steps, and
 * looking for those again costs less than keeping them all. */

#include "expression.h"

#include <stdlib.h>

typedef struct Node Node;

struct Node {
    Token token;
    Node *left, *right;
};

typedef struct {
    const Search *search;
    Node nodes[2 * MAX_NUMBERS - 1];
    int count;
} Tree;

/* A subtree with its value. */
typedef struct {
    Node *node;
    const Value *value;
} Operand;

static Node *new_node(Tree *tree, Token token, Node *left, Node *right) {
    tree->nodes[tree->count] = (Node){token, left, right};
    return &tree->nodes[tree->count++];
}

static int size_of(const Node *node) {
    return node->token.symbol ? size_of(node->left) + size_of(node->right) : 1;
}

/* Where the rules allow it, write a/(b/c) as a*c/b and a-(b-c) as a+c-b, as a person would. */
static Node *new_step(Tree *tree, Node *a, char symbol, Node *right, bool may_regroup) {
    if (may_regroup && right->token.symbol == symbol && (symbol == '-' || symbol == '/')) {
        right->token.symbol = symbol == '-' ? '+' : '*';
        Node *b = right->left;
        right->left = a;
        return new_step(tree, right, symbol, b, may_regroup);
    }
    return new_node(tree, (Token){.symbol = symbol}, a, right);
}

/* The step from a and b to a result. A sum leads with its shorter side, a product ends with it. */
static Operand join(Tree *tree, Operand a, Operand b, const Value *result) {
    char symbol = operator_for(&tree->search->rules, a.value, b.value, result);
    if (!symbol)
        return join(tree, b, a, result);
    int lead = size_of(a.node) - size_of(b.node);
    bool swapped = (symbol == '+' && lead > 0) || (symbol == '*' && lead < 0);
    Node *left = swapped ? b.node : a.node, *right = swapped ? a.node : b.node;
    return (Operand){new_step(tree, left, symbol, right, symbol == '-' || result->top != 0),
                     result};
}

/* The two smaller branches that a branch's value comes from. The target is in the second. */
static void trace(const Search *search, Branch whole, Branch *first, Branch *second) {
    const Rules *rules = &search->rules;
    Part numbers = whole.part & ~search->target;
    for (Part part = lowest(numbers); part; part = (part - numbers) & numbers) {
        Part rest = canonical(whole.part ^ part, search->duplicates);
        if (!rest || !is_canonical(part, search->duplicates))
            continue;
        Values firsts = search->tables[part]->all, seconds = search->tables[rest]->all;
        for (const Value *a = firsts.begin; a < firsts.end; a++) {
            for (const Value *b = seconds.begin; b < seconds.end; b++) {
                if (rest & search->target ? can_give(rules, whole.value, a, b)
                                          : can_give(rules, a, b, whole.value)) {
                    *first = (Branch){part, a};
                    *second = (Branch){rest, b};
                    return;
                }
            }
        }
    }
    abort(); /* Every value of a table has come from such a step. */
}

/* The subtree of a branch without the target. */
static Operand make(Tree *tree, Branch branch) {
    if (is_single(branch.part)) {
        Token number = {.number = (int64_t)branch.value->top};
        return (Operand){new_node(tree, number, NULL, NULL), branch.value};
    }
    Branch first, second;
    trace(tree->search, branch, &first, &second);
    Operand a = make(tree, first), b = make(tree, second);
    return join(tree, a, b, branch.value);
}

static void write_node(const Node *node, Postfix *postfix) {
    if (node->token.symbol) {
        write_node(node->left, postfix);
        write_node(node->right, postfix);
    }
    postfix->tokens[postfix->length++] = node->token;
}

void write_expression(const Search *search, const Meeting *meeting, Postfix *postfix) {
    Tree tree = {.search = search};
    Operand made = make(&tree, meeting->left);
    Branch other = meeting->right, goal = meeting->goal;
    for (;;) { /* Walk from the meeting up to the target, a step at a time. */
        made = join(&tree, made, make(&tree, other), goal.value);
        if (goal.part == search->target)
            break;
        trace(search, goal, &other, &goal);
    }
    postfix->length = 0;
    write_node(made.node, postfix);
}

void write_chain(const Search *search, const Branch *branches, const Value *results, int count,
                 Postfix *postfix) {
    Tree tree = {.search = search};
    Operand made = make(&tree, branches[0]);
    for (int i = 1; i < count; i++)
        made = join(&tree, made, make(&tree, branches[i]), &results[i]);
    postfix->length = 0;
    write_node(made.node, postfix);
}
