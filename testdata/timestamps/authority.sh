#!/usr/bin/env bash
# usage: authority.sh DIR
#
# Makes a throwaway timestamp authority in DIR: root.pem, and a tsa.cnf for
# "openssl ts -reply -config DIR/tsa.cnf".
set -eu
mkdir -p "$1" && cd "$1"
new=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes)
openssl req -x509 "${new[@]}" -keyout root.key -out root.pem -subj '/CN=Test root' -days 2
openssl req "${new[@]}" -keyout tsa.key -out tsa.csr -subj '/CN=Test authority'
echo 'extendedKeyUsage = critical, timeStamping' >tsa.ext
openssl x509 -req -in tsa.csr -CA root.pem -CAkey root.key -set_serial 1 -days 2 -extfile tsa.ext -out tsa.pem
echo 01 >serial
cat >tsa.cnf <<END
[tsa]
default_tsa = test
[test]
serial = $PWD/serial
signer_cert = $PWD/tsa.pem
signer_key = $PWD/tsa.key
signer_digest = sha256
digests = sha256
default_policy = 1.2.3.4
ess_cert_id_alg = sha256
END
