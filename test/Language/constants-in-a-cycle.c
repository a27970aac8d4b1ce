// RUN: %verify %s
struct Node {
  int value;
  const struct Node *next;
};

extern const struct Node ping; // expected-error {{the constant 'ping', whose initialiser leads back}}
const struct Node pong = {2, &ping}, ping = {1, &pong};
const struct Node last = {4, 0}, first = {3, &last};

void run(int *result) {
#pragma acc serial copyout(result[0:1])
  *result = first.next->value + ping.next->value;
}
