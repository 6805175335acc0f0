/* STATEMENT is a call of printf, defined before this text. */
__kernel void print(uint n) {
    STATEMENT;
}
