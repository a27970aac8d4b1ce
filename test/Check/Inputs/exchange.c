// Stands for an MPI library, which the checker cannot see into.
void MPI_Sendrecv(const double *sent, int count, double *received) {
  for (int i = 0; i < count; i++)
    received[i] = sent[i] + 1;
}
