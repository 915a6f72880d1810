"""Exact arithmetic: identities that the kernel knows, and near misses."""

from trust.networks import numbers
from trust.shorthand import (
    by_identity,
    polynomial,
    proof,
)

# The symbols are real. Besides, a and b are positive, n is negative, and z is not negative.
SETTING = numbers(
    a="positive",
    b="positive",
    n="negative",
    z="nonnegative",
    y="nonpositive",
    w="nonzero",
    k="integer",
)

TRUE = """
1/p + 1/q = (p+q)/(p*q); 1/(2*p) + 1/(2*p) = 1/p; (2*p)/(4*p) = 1/2; 1 - (1 - p) = p; p + 0 = p
(p*p - 1)/(p - 1) = p + 1; 3/(2*p + 2) = (3/2)/(p + 1); p**0 = 1; 0**0 = 1; p**1 = p; p**-1 = 1/p
p**5 = p*p*p*p*p; p**-2 = 1/(p*p); 2**-3 = 1/8; 1**10000 = 1; (4/9)**(3/2) = 8/27; sqrt(0) = 0
4**(-1/2) = 1/2; sqrt(1/2) < 1; sqrt(2) > 1; sqrt(2/9) < 1/2; sqrt(4/3) < 2; 8**(1/3) = 2
1**(1/10000) = 1; 2**(1/10001) > 1; sqrt(a) > 0; sqrt(p) >= 0; sqrt(z) >= 0; a**p > 0
a**p * a**q = a**(p+q); 2**p * 3**p = 6**p; p**q = p**q; z**q = z**q; 2**pi() > 8
exp(p) * exp(q) = exp(p+q); exp(2*p) = exp(p)**2; exp(-p) = 1/exp(p); exp(0) = 1; exp(1/p) > 0
exp(1000*p) = exp(p)**1000; exp(-2000*p) * exp(2000*p) = 1; exp(3*p/2) = exp(p/2)**3
exp(1) > 27/10; exp(1) < 28/10; exp(1/2) < 2; exp(2000) > exp(1999); exp(2*log(a)) = a*a
exp(-log(a)) = 1/a; exp(-2*log(a)) = 1/(a*a); exp(-log(2)) = 1/2; exp(log(2)/2) < 3/2
exp(log(2)**2) < 2; log(exp(p)) = p; log(exp(1/p)) = 1/p; log(1) = 0; log(6) = log(2) + log(3)
log(1/4) = -2*log(2); log(a/b) = log(a) - log(b); log(a*a/2) = 2*log(a) - log(2); log(2) < 7/10
log(2/(3*a)) = log(2) - log(3) - log(a); log(-n) = log(n*n)/2; log(1 + exp(1)) > 1
log(p*q) = log(abs(p)) + log(abs(q)); logit(1/2) = 0; logit(1/3) = -log(2); logit(sigmoid(p)) = p
sigmoid(0) = 1/2; sigmoid(p) + sigmoid(-p) = 1; sigmoid(p) < 1; sigmoid(1) > 7/10
abs(n) = -n; abs(a) = a; abs(y) = -y; abs(z) = z; abs(p) >= 0; abs(-2) = 2; abs(0) = 0
abs(p/2 - q) = abs(q - p/2); log(p - q) = log(abs(q - p)); log(q - p) = log(abs(q - p))
abs(sqrt(2)**2 - 2) < 1; cos(0) = 1; sin(0) = 0; tanh(0) = 0; sin(1) < 1; cos(1) < 6/10
pi() > 3; erf(1) < 1; atan(1) < 1; tanh(1) > 3/4; 1/(1 - exp(1)) < 0; sin(1/(1 + exp(1))) < 3/10
-p*p + 0/p < 0; p*p + 0/(p*(p/2)) > 0; exp(20000*p) > 0; exp(20001*p/7) > 0
a*n < 0; n*n > 0; n**3 < 0; a/n < 0; z + a > 0; y + n < 0; z*y <= 0; w*w > 0; w != 0; a*w != 0
p*p + 1 > 0; z/a >= 0; 1/z > 0; 1/p != 0; 1/(p + q) != 0; p*p/q**2 >= 0; p*p + 0/p > 0; k*k >= 0
a+b+n+z+y+w+k+p+q+r = r+q+p+k+w+y+z+n+b+a; 1/(a+b) + n+z+y+w+k+p+q+r = n+z+y+w+k+p+q+r + 1/(a+b)
"""
# The enclosure of the first root of 1 here is exactly 1.
FALSE = """
1/p + 1/q = 2/(p+q); 2/(2*p) = 2/p; p**2 = p; sqrt(p*p) = p; sqrt(z) > 0; sqrt(p) > 0; sqrt(2) = 1
sqrt(1/2) = 1; sqrt(2/9) = 1/3; sqrt(4/3) = 2; z**a > 0; p**q > 0; p**k >= 0; exp(p) = exp(q)
exp(p/2) = exp(p); exp(p/2) = exp(p/3); exp(1/p) = exp(1); exp(p) > 1; exp(log(a)/2) = a
exp(log(a)**2) = a; exp(log(a)*log(b)) = a; log(p*p) = 2*log(abs(q)); log(a) > 0; log(a) = a
log(1 + exp(p)) = p; log(exp(p) + exp(q)) = p; log(sin(p)) = p; abs(p) = p; abs(p) = -p; abs(w) = w
abs(p - q) = abs(p + q); abs(q - p) = p - q
abs(p) > 0; sin(p) = 0; cos(p) = 1; sin(p) >= 0; sin(p) = cos(p); sqrt(2)**2 != 2; sqrt(2)**2 < 2
sqrt(2)**2 > 2; p*p > 0; z > 0; y < 0; z + z*z > 0; a + n != 0; w + a != 0; w > 0; a*z > 0; k >= 0
z = 0; y = 0; w < 0; abs(w) = -w; z*exp(-log(z)) = 1; 1**(1/10001) < 1
k != 0; p**3 >= 0; z/a > 0; 1/p > 0; z + y = 0; exp(1) + p > 0; exp(1) < 27/10; log(2) > 7/10
"""
NOWHERE = """
0**-1 = 1; (-1)**(1/2) = 1; sqrt(n) = 1; n**(-1/2) = 1; log(0) = 1; log(y) = 1; logit(0) = 1
logit(1) = 1; logit(2) = 1; logit(-1) = 1; exp(1/0) = 1; 1/(p - p) = 1
"""
# Where these are undefined they say nothing, so they cannot be used as equations.
PARTIAL = "sqrt(p); log(p); log(z); logit(a); logit(1 - a); p**q; z**q; 1/p; p**-1; p**(1/3)"
TOTAL = "sqrt(z); log(a); logit(sigmoid(p)); a**q; 1/w; p**0; z**(1/3); p**3; abs(p)"


def each(text):
    return [part.strip() for line in text.splitlines() for part in line.split(";") if part]


def refusal(text):
    return "differ as polynomials" if " = " in text else "not shown"


def from_fact(part):
    fact = f"r + ({part}) = {part}"
    return proof("r = 0", SETTING, by_identity("fact(0)"), assuming=fact)


CASES = [
    *(("proved", proof(text, SETTING, "polynomial")) for text in each(TRUE)),
    *((refusal(text), proof(text, SETTING, "polynomial")) for text in each(FALSE)),
    *(("defined nowhere", proof(text, SETTING, "polynomial")) for text in each(NOWHERE)),
    *(("no fact in use", from_fact(part)) for part in each(PARTIAL)),
    *(("proved", from_fact(part)) for part in each(TOTAL)),
    ("exponent is above", proof("1**10001 = 1", SETTING, "polynomial")),
    ("passed the budget", proof("(p + q + r + a + b + 1)**500 > 0", SETTING, "polynomial")),
    ("passed the budget", proof("((p*q)**2000 - 1)/(p*q - 1) = 0", SETTING, "polynomial")),
    ("passed the budget", proof("(p*q)**2000 + 0/(p*q - 1) > 1", SETTING, "polynomial")),
    ("proved", proof("exp(p/2)**2 = exp(p)", SETTING, polynomial(root=2))),
    ("proved", proof("exp(p/2) * exp(p/3) = exp(5*p/6)", SETTING, polynomial(root=6))),
    ("differ as", proof("exp(p/2) = exp(p)", SETTING, polynomial(root=2))),
    ("differ as", proof("1**(1/10001) = 1", SETTING, "polynomial")),
]
