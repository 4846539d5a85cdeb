/** A generic search tree with an inner class, a record and an iterator of its own. */
public class Trees<V> {
  record Point(int x, long y) {}

  interface Visitor<V> {
    void visit(int key, V value);
  }

  class Node {
    final int key;
    V value;
    Node left;
    Node right;

    Node(int key) {
      this.key = key;
      count++;
    }
  }

  private Node root;
  private int count;

  Node put(Node at, int key, V value) {
    Node node = at == null ? this.new Node(key) : at;
    if (key < node.key) {
      node.left = put(node.left, key, value);
    } else if (key > node.key) {
      node.right = put(node.right, key, value);
    } else {
      node.value = value;
    }
    return node;
  }

  void walk(Node node, Visitor<V> visitor) {
    for (; node != null; node = node.right) {
      walk(node.left, visitor);
      visitor.visit(node.key, node.value);
    }
  }

  public static void main(String[] args) {
    Trees<Point> tree = new Trees<>();
    long seed = 1;
    for (int i = 0; i < 300; i++) {
      seed = seed * 6364136223846793005L + 1442695040888963407L;
      tree.root = tree.put(tree.root, (int) (seed >>> 57), new Point(i, seed));
    }
    long[] hash = {0};
    tree.walk(
        tree.root,
        new Visitor<>() {
          @Override
          public void visit(int key, Point point) {
            hash[0] = hash[0] * 31 + key + point.x() ^ point.y();
          }
        });
    System.out.println(tree.count);
    System.out.println(hash[0]);
  }
}
