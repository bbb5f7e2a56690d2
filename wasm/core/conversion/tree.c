#include "core/conversion/tree.h"

static VECTOR(TreeNode) nodes;

size_t treeSize(void) { return nodes.count; }
TreeNode *treeAt(size_t position) { return &nodes.data[position]; }

size_t treeAdd(TreeNode node) {
  PUSH(nodes, node);
  return nodes.count - 1;
}

void treeTruncate(size_t size) {
  while (nodes.count > size)
    free(nodes.data[--nodes.count].reason.data);
}

size_t treeParentOf(size_t position) {
  int depth = nodes.data[position].depth;
  while (nodes.data[position].depth >= depth)
    --position;
  return position;
}

size_t treeEndOf(size_t position) {
  size_t end = position + 1;
  while (end < nodes.count && nodes.data[end].depth > nodes.data[position].depth)
    ++end;
  return end;
}

void treeReport(void) {
  static const char *const outcomes[] = {"legal",         "converted", "failed",   "applied",
                                         "rolled-back",   "ruled-out", "mismatch", "declined",
                                         "unconvertible", "repeated",  "error"};
  static const char *const roles[] = {"input", "created", "modified", "foreseen"};
  Text *json = &report.tree;
  FOR_EACH (node, nodes) {
    textSeparate(json);
    textFormat(json, "{\"depth\":%d,\"outcome\":\"%s\",", node->depth, outcomes[node->outcome]);
    appendSubject(json, node->subject);
    if (node->depth % 2 == 0) {
      textFormat(json, ",\"role\":\"%s\",", roles[node->role]);
      appendVerdict(json, &node->verdict);
    } else {
      textFormat(json, ",\"kind\":\"%s\",\"reason\":%j,\"reasonAt\":%l",
                 node->isFold ? "fold" : "pattern", textRef(&node->reason), node->reasonPlace);
    }
    textFormat(json, "}");
  }
  treeTruncate(0);
}
