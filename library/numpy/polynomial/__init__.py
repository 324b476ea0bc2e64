"""Series of orthogonal polynomials, lowest degree first: their values, fits and Gauss quadrature."""
